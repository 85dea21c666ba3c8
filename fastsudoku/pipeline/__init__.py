"""Chunks in, workers, chunks out in order."""

from fastsudoku.pipeline.job import CountedReader, Job, Summary
from fastsudoku.pipeline.running import run_file, run_reader

__all__ = ["CountedReader", "Job", "Summary", "run_file", "run_reader"]
