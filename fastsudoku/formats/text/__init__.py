"""Free text: a puzzle on each line, or grids drawn as rows."""
