"""Runs a job on every batch of an input, and writes the results in order: on threads, or on Dask."""

from fastsudoku.pipeline.job import Job, Summary
from fastsudoku.pipeline.running import run_reader

__all__ = ["Job", "Summary", "run_reader"]
