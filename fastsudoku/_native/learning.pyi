"""Exports only C functions: see learning.pxd."""
