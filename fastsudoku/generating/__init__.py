"""Making puzzles, and thinning out given ones."""
