"""Free text to records: what each line is, and which rows make a grid. docs/layouts.md has the grammar."""
