"""Exports only C functions: see cancel.pxd."""
