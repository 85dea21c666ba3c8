"""Whole files: loading, solving and converting them."""

from __future__ import annotations

from collections.abc import Iterator

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.chunk import Chunk, Reader
from fastsudoku.formats.detect import open_reader
from fastsudoku.pipeline import Job, Summary, run_file
from fastsudoku.pipeline.running import no_puzzle_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    import numpy as np
    from distributed import Client
    from numpy.typing import NDArray

    from fastsudoku.formats.streams import Source
    from fastsudoku.formats.target import Destination


def read_chunks(reader: Reader) -> Iterator[Chunk]:
    """Every chunk of an input, in order, on this thread. An input with no record at all is an error."""
    start, first_line = 0, reader.first_line
    while (piece := reader.read(1 << 18)) is not None:
        chunk = reader.layout.parse(piece)
        chunk.start, chunk.first_line = start, first_line
        start, first_line = start + chunk.count, first_line + chunk.line_count
        yield chunk
    if not start:
        raise no_puzzle_in(reader.layout.name)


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
    with open_reader(source, column=column, box=box, symbols=symbols) as reader:
        reader.need_only_puzzles()
        side, size = reader.layout.geometry.side, reader.layout.geometry.size
        for chunk in read_chunks(reader):
            cells += chunk.block
            causes = {index: fault.cause for index, fault in chunk.faults.items()}
            for index, grid in chunk.others.items():
                if grid.marks:
                    causes[index] = "pencilmarks do not fit in an array of digits: use solve or solve_file"
                elif grid.geometry.side != side:
                    causes[index] = (
                        f"a {grid.geometry.side}×{grid.geometry.side} puzzle among {side}×{side} ones"
                    )
                else:
                    cells[(chunk.start + index) * size : (chunk.start + index + 1) * size] = grid.cells
            if strict and causes:
                raise MalformedPuzzleError(f"{chunk.place(min(causes))}: {causes[min(causes)]}")
    return np.frombuffer(cells, np.uint8).reshape(-1, size)


def solve_file(
    source: Source,
    target: Destination,
    *,
    pick: str | None = None,
    client: Client | None = None,
    column: str | int | None = None,
    to: str | None = None,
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
    With a Dask `client`, its workers do the work, and `target` is a folder that gets numbered parts.
    """
    if client is not None:
        from fastsudoku import distributed

        return distributed.solve_file(
            source,
            target,
            client=client,
            pick=pick,
            column=column,
            to=to,
            threads=threads,
            progress=progress,
            box=box,
            symbols=symbols,
            backend=backend,
            timeout=timeout,
        )
    from fastsudoku.pipeline.searching import SolveJob

    job = SolveJob(pick, backend, timeout)
    return run_file(
        job,
        source,
        target,
        column=column,
        box=box,
        symbols=symbols,
        to=to,
        threads=threads,
        progress=progress,
    )


def convert_file(
    source: Source,
    target: Destination,
    *,
    column: str | int | None = None,
    to: str | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
) -> Summary:
    """Rewrites the puzzles of `source` without solving them. The arguments are those of `solve_file`."""
    return run_file(
        Job(),
        source,
        target,
        column=column,
        box=box,
        symbols=symbols,
        to=to,
        threads=threads,
        progress=progress,
    )
