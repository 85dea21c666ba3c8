"""Exports only C functions: see backtracking.pxd."""
