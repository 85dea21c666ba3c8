"""CSV, and the same with tabs or semicolons."""
