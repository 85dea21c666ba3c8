"""Solving, rating and generating on a Dask cluster.

`target` is a folder, which gets numbered part files. It and `source` must be at the same path on every
machine. A second call with the same arguments makes only the parts that are missing. `threads` is for
each part, and is 1 by default, since a Dask worker already works on one part for each of its threads.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from fastsudoku.formats.read_options import ReadOptions
from fastsudoku.formats.reader import open_reader
from fastsudoku.generating.series_spec import Clues, check_range, make_series_spec
from fastsudoku.logic.solver import limits_of
from fastsudoku.options import Seed
from fastsudoku.pipeline.cluster import ClusterRun, seed_of_folder
from fastsudoku.pipeline.job import Summary
from fastsudoku.pipeline.jobs.generate import GenerateJob, read_order
from fastsudoku.pipeline.jobs.rate import RateJob
from fastsudoku.pipeline.jobs.solve import SolveJob

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from distributed import Client

    from fastsudoku.backends.protocol import Pick
    from fastsudoku.formats.streams import Source
    from fastsudoku.formats.table import FormatName as Format
    from fastsudoku.formats.target import Destination
    from fastsudoku.generating.patterns import PatternLike
    from fastsudoku.generating.puzzle_spec import Difficulty
    from fastsudoku.generating.symmetries import Symmetry
    from fastsudoku.rules.parsing import RulesLike

__all__ = ["generate_file", "rate_file", "solve_file"]


def solve_file(
    source: Source,
    target: Destination,
    *,
    client: Client,
    pick: Pick | None = None,
    rules: RulesLike = None,
    column: str | int | None = None,
    to: Format | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
    backend: str | None = None,
    timeout: float | None = None,
) -> Summary:
    """What `fastsudoku.solve_file` does when it is given a client."""
    job, run = SolveJob(pick, backend, timeout), ClusterRun(client, target, to, threads, progress)
    with open_reader(source, ReadOptions(column=column, box=box, symbols=symbols, rules=rules)) as reader:
        return run.run(job, reader)


def rate_file(
    source: Source,
    target: Destination,
    *,
    client: Client,
    column: str | int | None = None,
    to: Format | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
    details: bool = False,
    up_to: float | None = None,
    timeout: float | None = None,
) -> Summary:
    """Writes each puzzle's score, level and hardest technique, as `fastsudoku rate` does."""
    run = ClusterRun(client, target, to, threads, progress)
    with open_reader(source, ReadOptions(column=column, box=box, symbols=symbols)) as reader:
        job = RateJob(
            run.writer_for(reader.dialect).format.holds_only_numbers, details, limits_of(up_to, timeout)
        )
        return run.run(job, reader)


def generate_file(
    n: int,
    target: Destination,
    difficulty: Difficulty | Sequence[Difficulty] | None = None,
    *,
    client: Client,
    start: int = 0,
    clues: Clues | None = None,
    symmetry: Symmetry | None = None,
    technique: str | None = None,
    pattern: PatternLike | None = None,
    variant: str | Iterable[str] | None = None,
    ramp: bool = False,
    box: tuple[int, int] | None = None,
    seed: Seed | None = None,
    timeout: float | None = None,
    to: Format | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> Summary:
    """Writes the puzzles of `generate_many`, as `fastsudoku generate` does.

    With no `seed`, a new folder gets a fresh one, and a resumed folder keeps its own.
    """
    run = ClusterRun(client, target, to, threads, progress)
    seed = seed_of_folder(target) if seed is None else seed
    start, n = check_range(start, n)
    order = make_series_spec(
        difficulty,
        clues=clues,
        symmetry=symmetry,
        technique=technique,
        pattern=pattern,
        variant=variant,
        box=box,
        ramp=start + n if ramp else 0,
        seed=seed,
        timeout=timeout,
    )
    reader = read_order(order, range(start, start + n))
    return run.run(GenerateJob(order, as_table=run.writer_for(reader.dialect).carries_columns), reader)
