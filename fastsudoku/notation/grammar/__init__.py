"""Reads free text: classifies each line, and groups rows into grids. docs/layouts.md has the grammar."""
