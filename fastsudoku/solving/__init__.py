"""Solving, counting and verifying, on whichever back end."""
