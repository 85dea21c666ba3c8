"""Showing puzzles as text, as SVG pictures and as PDF booklets."""
