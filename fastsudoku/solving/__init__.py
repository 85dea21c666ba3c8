"""Solves, counts and verifies puzzles, on any back end."""
