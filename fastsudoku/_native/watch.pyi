"""Exports only C functions: see watch.pxd."""
