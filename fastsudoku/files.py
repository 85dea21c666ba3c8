"""The public functions that read, write, solve and convert whole files."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Iterator

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.dialect import ReadOptions
from fastsudoku.formats.reader import open_reader
from fastsudoku.formats.writer import check_format, named_format
from fastsudoku.options import thread_count
from fastsudoku.pipeline import Job, Summary, run_reader
from fastsudoku.puzzle import Puzzle, new_puzzle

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
    from fastsudoku.notation.kinds import PuzzleLike
    from fastsudoku.rules.parsing import RulesLike


def load(
    source: Source,
    *,
    column: str | int | None = None,
    strict: bool = True,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
    from_format: str | None = None,
    sheet: str | int | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    ignore_rules: bool = False,
) -> NDArray[np.uint8]:
    """Reads the classic puzzles of a file into one array.

    This is the fastest way to read a file. Use `read_puzzles` for variants, pencilmarks or mixed sizes.

    Args:
        source: A path, "-" for standard input, or an open file. The format is told from the content.
        column: The puzzles' column in a table, by name or by number from 1. By default it is detected.
        strict: If False, a record that does not fit in the array gets a row of 255s instead of raising.
        box: The height and width of a box, such as `(3, 2)`. It also states the size of the grid.
        symbols: The characters that stand for the digits, in order.
        from_format: The input's format, as `--from` names it. By default it is detected.
        sheet: A workbook's sheet, by name or by number from 1.
        delimiter: The character between the fields of a CSV input.
        encoding: The input's text encoding, such as "cp1251".
        ignore_rules: Whether to pass over the keys and columns that state rules.

    Returns:
        A `uint8` array with a row for each puzzle and a column for each cell. A blank is 0.

    Raises:
        MalformedPuzzleError: The file holds no puzzles, or a record is damaged or does not fit in the
            array. The message names the line.
        OSError: The file cannot be read.

    Example:
        >>> import fastsudoku
        >>> fastsudoku.load("examples/puzzles.csv").shape
        (5, 81)
    """
    import numpy as np

    cells = bytearray()
    with open_reader(source, ReadOptions.among(locals())) as reader:
        reader.settle_size()
        side, size = reader.dialect.geometry.side, reader.dialect.geometry.cell_count
        for batch in reader.batches():
            rows, misfits = (batch.without(batch.variants) if batch.variants else batch).flatten()
            cells += rows
            reasons = {index: fault.reason for index, fault in batch.faults.items()}
            for index in batch.variants:
                reasons[index] = "a variant's rules do not fit in an array of digits: use read_puzzles"
            for index, grid in misfits.items():
                if grid.marks:
                    reasons[index] = "pencilmarks do not fit in an array of digits: use read_puzzles"
                else:
                    reasons[index] = f"a {grid.size}×{grid.size} puzzle among {side}×{side} ones"
            if strict and reasons:
                raise MalformedPuzzleError(f"{batch.place(min(reasons))}: {reasons[min(reasons)]}")
    return np.frombuffer(cells, np.uint8).reshape(-1, size)


def read_puzzles(
    source: Source,
    *,
    rules: RulesLike = None,
    column: str | int | None = None,
    box: tuple[int, int] | None = None,
    symbols: str | None = None,
    from_format: str | None = None,
    sheet: str | int | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    ignore_rules: bool = False,
) -> Iterator[Puzzle]:
    """Reads the puzzles of a file one at a time, whatever their sizes and rules.

    The file is opened when the first puzzle is asked for. No record is skipped: a damaged one raises an
    error when its turn comes.

    Args:
        source: A path, "-" for standard input, or an open file. The format is told from the content.
        rules: Rules to add to every puzzle, beside any of its own.
        column: The puzzles' column in a table, by name or by number from 1. By default it is detected.
        box: The height and width of a box, such as `(3, 2)`. It also states the size of the grid.
        symbols: The characters that stand for the digits, in order.
        from_format: The input's format, as `--from` names it. By default it is detected.
        sheet: A workbook's sheet, by name or by number from 1.
        delimiter: The character between the fields of a CSV input.
        encoding: The input's text encoding, such as "cp1251".
        ignore_rules: Whether to pass over the keys and columns that state rules.

    Yields:
        Each puzzle, in the order of the file.

    Raises:
        MalformedPuzzleError: The file holds no puzzles, or a record is damaged. The message names the line.
        OSError: The file cannot be read.

    Example:
        >>> import fastsudoku
        >>> [puzzle.size for puzzle in fastsudoku.read_puzzles("examples/puzzles.csv")]
        [9, 9, 9, 9, 9]
    """
    with open_reader(source, ReadOptions.among(locals())) as reader:
        for batch in reader.batches(1 << 14):
            titles = batch.titles()
            for index in range(batch.count):
                if index in batch.faults:
                    raise MalformedPuzzleError(f"{batch.place(index)}: {batch.faults[index].reason}")
                puzzle = batch.grid(index)
                if index in titles and titles[index] != puzzle.title:
                    puzzle = new_puzzle(
                        puzzle.geometry, puzzle.cells, puzzle.notation, puzzle.marks, titles[index]
                    )
                yield puzzle


def write_puzzles(puzzles: Iterable[PuzzleLike], target: Destination, *, to: Format | None = None) -> int:
    """Writes puzzles of any sizes and rules to a file.

    JSON Lines holds every puzzle in full, with its title and symbols. The other formats use the usual
    symbols. A format with no room for a puzzle's rules, boxes or size raises an error instead.

    Args:
        puzzles: The puzzles, each in any form that `solve` takes. An iterator is read as it is written.
        target: A path, an open file, or "-" or None for standard output. A file appears whole or not at all.
        to: The output format, as `--to` names it. By default it follows the extension of `target`, or
            else is a line for each puzzle.

    Returns:
        The number of puzzles written.

    Raises:
        MalformedPuzzleError: An item is not a puzzle. The message gives its number, counting from 1.
        OptionError: There are no puzzles, or the format cannot hold a puzzle's rules or size.
        OSError: The file cannot be written.

    Example:
        >>> import fastsudoku
        >>> puzzles = [fastsudoku.Puzzle("1234" + "." * 12, rules=["diagonal"]), "." * 81]
        >>> fastsudoku.write_puzzles(puzzles, "mixed.jsonl")
        2
        >>> [puzzle.size for puzzle in fastsudoku.read_puzzles("mixed.jsonl")]
        [4, 9]
    """
    from fastsudoku.formats.in_memory import open_puzzles
    from fastsudoku.notation.batches import as_sequence

    check_format(to)
    path = os.fsdecode(target) if isinstance(target, str | os.PathLike) else None
    values = puzzles if isinstance(puzzles, Iterator) else as_sequence(puzzles)
    with open_puzzles(values, to or named_format(path) or "line") as reader:
        return run_reader(Job(), reader, target, to=to, threads=1, progress=False).total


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
    from_format: str | None = None,
    sheet: str | int | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    ignore_rules: bool = False,
    backend: str | None = None,
    timeout: float | None = None,
) -> Summary:
    """Solves every puzzle of a file, and writes the solutions in the same order.

    Memory use does not grow with the file. A puzzle that has no answer keeps its place in the output, and
    is counted in the summary.

    Args:
        source: A path, "-" for standard input, or an open file. The format is told from the content.
        target: A path, an open file, or "-" or None for standard output. A file appears whole or not at all.
        pick: Which solution to give if there are several, as for `solve`.
        rules: Rules to add to every puzzle, beside any of its own.
        client: A Dask client whose workers do the solving. `target` is then a folder for numbered parts.
        column: The puzzles' column in a table, by name or by number from 1. By default it is detected.
        to: The output format, as `--to` names it. By default it follows the extension of `target`, or
            else the input.
        threads: How many threads to use. By default, one for each CPU.
        progress: Whether to show progress on standard error. By default, only on a terminal.
        box: The height and width of a box, such as `(3, 2)`. It also states the size of the grid.
        symbols: The characters that stand for the digits, in order.
        from_format: The input's format, as `--from` names it. By default it is detected.
        sheet: A workbook's sheet, by name or by number from 1.
        delimiter: The character between the fields of a CSV input.
        encoding: The input's text encoding, such as "cp1251".
        ignore_rules: Whether to pass over the keys and columns that state rules.
        backend: The engine to use, as for `solve`.
        timeout: The most seconds to spend on each puzzle.

    Returns:
        The number of puzzles of each status, and the first few problems with their lines.

    Raises:
        MalformedPuzzleError: The file holds no puzzles, or is damaged in a way that could hide some.
        OptionError: An option is wrong, or the output format cannot hold a puzzle's rules or size.
        OSError: A file cannot be read or written.

    Example:
        >>> import fastsudoku
        >>> summary = fastsudoku.solve_file("examples/puzzles.csv", "solved.csv")
        >>> summary.total, summary.failed
        (5, 0)
    """
    options = ReadOptions.among(locals())
    if client is not None:
        from fastsudoku import distributed

        solving = {"pick": pick, "backend": backend, "timeout": timeout}
        running = {"client": client, "to": to, "threads": threads, "progress": progress}
        keywords: dict[str, Any] = vars(options) | solving | running
        return distributed.solve_file(source, target, **keywords)
    from fastsudoku.pipeline.solve import SolveJob

    return _run(SolveJob(pick, backend, timeout), source, target, to, threads, progress, options)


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
    from_format: str | None = None,
    sheet: str | int | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    ignore_rules: bool = False,
) -> Summary:
    """Rewrites the puzzles of a file in another format, without solving them.

    A table keeps its other columns. A damaged record keeps its place, and is counted in the summary.

    Args:
        source: A path, "-" for standard input, or an open file. The format is told from the content.
        target: A path, an open file, or "-" or None for standard output. A file appears whole or not at all.
        rules: Rules to add to every puzzle, beside any of its own.
        column: The puzzles' column in a table, by name or by number from 1. By default it is detected.
        to: The output format, as `--to` names it. By default it follows the extension of `target`, or
            else the input.
        threads: How many threads to use. By default, one for each CPU.
        progress: Whether to show progress on standard error. By default, only on a terminal.
        box: The height and width of a box, such as `(3, 2)`. It also states the size of the grid.
        symbols: The characters that stand for the digits, in order.
        from_format: The input's format, as `--from` names it. By default it is detected.
        sheet: A workbook's sheet, by name or by number from 1.
        delimiter: The character between the fields of a CSV input.
        encoding: The input's text encoding, such as "cp1251".
        ignore_rules: Whether to pass over the keys and columns that state rules.

    Returns:
        The number of records, and the first few damaged ones with their lines.

    Raises:
        MalformedPuzzleError: The file holds no puzzles, or is damaged in a way that could hide some.
        OptionError: An option is wrong, or the output format cannot hold a puzzle's rules or size.
        OSError: A file cannot be read or written.

    Example:
        >>> import fastsudoku
        >>> fastsudoku.convert_file("examples/puzzles.csv", "puzzles.jsonl.gz").total
        5
    """
    return _run(Job(), source, target, to, threads, progress, ReadOptions.among(locals()))


def _run(
    job: Job,
    source: Source,
    target: Destination,
    to: str | None,
    threads: int | None,
    progress: bool | None,
    options: ReadOptions,
) -> Summary:
    began, threads = time.perf_counter(), thread_count(threads)
    check_format(to)
    with open_reader(source, options) as reader:
        summary = run_reader(job, reader, target, to=to, threads=threads, progress=progress)
    summary.seconds = time.perf_counter() - began
    return summary
