"""Whole files: loading, solving and converting them."""

from __future__ import annotations

import time

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.read_options import ReadOptions
from fastsudoku.formats.reader import open_reader
from fastsudoku.formats.writer import check_format
from fastsudoku.options import thread_count
from fastsudoku.pipeline import Job, Summary, run_reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    import numpy as np
    from distributed import Client
    from numpy.typing import NDArray

    from fastsudoku.backends.protocol import Pick
    from fastsudoku.formats.streams import Source
    from fastsudoku.formats.table import FormatName as Format
    from fastsudoku.formats.target import Destination
    from fastsudoku.rules.parsing import RulesLike


def load(
    source: Source,
    *,
    column: str | int | None = None,
    strict: bool = True,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
) -> NDArray[np.uint8]:
    """The puzzles of a file, in any format, as an (N, cells) array with 0 for blanks.

    `source` is a path, "-" for standard input, or an open file. A bad record raises
    MalformedPuzzleError, naming its line; with `strict=False` it keeps its place as a row of 255s.
    """
    import numpy as np

    cells = bytearray()
    with open_reader(source, ReadOptions(column=column, box=box, symbols=symbols)) as reader:
        side, size = reader.dialect.geometry.side, reader.dialect.geometry.cell_count
        for batch in reader.batches():
            rows, misfits = (batch.without(batch.variants) if batch.variants else batch).flatten()
            cells += rows
            causes = {index: fault.reason for index, fault in batch.faults.items()}
            for index in batch.variants:
                causes[index] = "a variant's rules do not fit in an array of digits: use solve_file"
            for index, grid in misfits.items():
                if grid.marks:
                    causes[index] = "pencilmarks do not fit in an array of digits: use solve or solve_file"
                else:
                    causes[index] = f"a {grid.size}×{grid.size} puzzle among {side}×{side} ones"
            if strict and causes:
                raise MalformedPuzzleError(f"{batch.place(min(causes))}: {causes[min(causes)]}")
    return np.frombuffer(cells, np.uint8).reshape(-1, size)


def solve_file(
    source: Source,
    target: Destination,
    *,
    pick: Pick | None = None,
    rules: RulesLike = None,
    client: Client | None = None,
    column: str | int | None = None,
    to: Format | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
    backend: str | None = None,
    timeout: float | None = None,
) -> Summary:
    """Solves every puzzle of `source` into `target`, in order, in flat memory.

    Each is a path, "-" or an open file. The output is in the input's layout, unless `to` or the
    target's extension says otherwise. A puzzle with no answer keeps its place, and is in the summary.
    `rules` are given to every puzzle, beside any of its own.
    With a Dask `client`, its workers do the work, and `target` is a folder that gets numbered parts.
    """
    if client is not None:
        from fastsudoku import distributed

        return distributed.solve_file(
            source,
            target,
            client=client,
            pick=pick,
            rules=rules,
            column=column,
            to=to,
            threads=threads,
            progress=progress,
            box=box,
            symbols=symbols,
            backend=backend,
            timeout=timeout,
        )
    from fastsudoku.pipeline.jobs.solve import SolveJob

    reading = {"column": column, "box": box, "symbols": symbols, "rules": rules}
    return _run(SolveJob(pick, backend, timeout), source, target, to, threads, progress, reading)


def convert_file(
    source: Source,
    target: Destination,
    *,
    rules: RulesLike = None,
    column: str | int | None = None,
    to: Format | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
) -> Summary:
    """Rewrites the puzzles of `source` without solving them. The arguments are those of `solve_file`."""
    reading = {"column": column, "box": box, "symbols": symbols, "rules": rules}
    return _run(Job(), source, target, to, threads, progress, reading)


def _run(
    job: Job,
    source: Source,
    target: Destination,
    to: str | None,
    threads: int | None,
    progress: bool | None,
    reading: dict[str, Any],
) -> Summary:
    began, threads = time.perf_counter(), thread_count(threads)
    check_format(to)
    with open_reader(source, ReadOptions(**reading)) as reader:
        summary = run_reader(job, reader, target, to=to, threads=threads, progress=progress)
    summary.seconds = time.perf_counter() - began
    return summary
