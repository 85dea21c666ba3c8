"""Blocks in, a job on each, results out in order: on threads (running.py) or on Dask (cluster.py)."""

from fastsudoku.pipeline.job import Job, Summary
from fastsudoku.pipeline.running import run_reader

__all__ = ["Job", "Summary", "run_reader"]
