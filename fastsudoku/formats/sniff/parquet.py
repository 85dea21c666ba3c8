"""Guesses the puzzles' column of a Parquet table from its first rows."""

from __future__ import annotations

from fastsudoku.formats.columns import SAMPLE_ROWS
from fastsudoku.formats.parquet_reader import (
    Parquet,
    join_cell_columns,
    python_values,
    read_rows,
    refusing_damage,
)
from fastsudoku.formats.sniff import Head
from fastsudoku.formats.sniff.columns import find_cell_runs, joined_names, sniff_columns


def sniff(head: Head) -> Parquet:
    sample = next(read_rows(head.stream, SAMPLE_ROWS), None)
    if sample is None:
        raise head.stream.refuse(
            f"no puzzle found: the {'folder' if head.stream.is_folder else 'table'} has no rows"
        )
    with refusing_damage(head.stream):
        runs = find_cell_runs(sample.schema.names)
        names = joined_names(sample.schema.names, runs)
        columns = [python_values(array) for array in join_cell_columns(sample.columns, runs)]
    pandas = (sample.schema.metadata or {}).get(b"pandas")
    return Parquet(**sniff_columns(head, names, columns), cell_runs=runs, pandas=pandas)
