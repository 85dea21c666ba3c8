"""Grids to look at: as text, as SVG and as a printed booklet."""
