"""A text that is known to hold one puzzle. So nothing in it separates grids, and its cells may be wrapped."""

from __future__ import annotations

from contextlib import suppress

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import MAX_SIDE, SIDES
from fastsudoku.notation.grammar.lines import BLANKS_ONLY, ROW
from fastsudoku.notation.grammar.sniffing import Sample, sniff
from fastsudoku.notation.reading import Reading
from fastsudoku.notation.tokens import is_rule, split_cells
from fastsudoku.notation.words import is_comment
from fastsudoku.puzzle import Puzzle


def read_single(text: str, reading: Reading) -> Puzzle:
    lines = text.splitlines()
    kept = [line for line in lines if line.strip(" ") and not is_comment(line.lstrip())]
    filled = [line for line in kept if not is_rule(line)] or kept
    error = None
    if len(kept) <= 1 or _is_one_line(filled):
        try:
            return reading.read_line(" ".join(filled))
        except MalformedPuzzleError as caught:
            error = caught
    sample = sniff(lines, reading.box, reading.symbols)
    records = sample.records
    if not sample.is_cut_short and len(records) == 1 and (puzzle := records[0].puzzle):
        if records[0].rows or puzzle.geometry.is_variant:
            return puzzle
        return reading.read_line(records[0].text)  # with no neighbours to show its size
    if error and len(records) != 1 and not any(record.puzzle for record in records):
        raise error
    if error and records[0].text in ("", " ".join(filled).strip()):
        raise error
    if not sample.puzzles and not any(record.puzzle for record in records):
        with suppress(MalformedPuzzleError):
            return _read_rows(sample, filled, reading)
    if not records:
        raise MalformedPuzzleError("no puzzle found in the text")
    if len(records) == 1 or not any(record.puzzle for record in records):
        raise MalformedPuzzleError(records[0].cause)
    first, second = records[0].line + 1, records[1].line + 1
    if (
        len({record.puzzle and record.puzzle.write_line() for record in records}) == 1
        and not sample.is_cut_short
    ):
        assert records[0].puzzle  # a forum's post often has it both drawn and on a line
        return records[0].puzzle
    raise MalformedPuzzleError(f"the text has more than one puzzle: on lines {first} and {second}")


def _is_one_line(lines: list[str]) -> bool:
    """Whether lines are one that was wrapped: too wide for rows, or within one pair of brackets."""
    widths = {len(split_cells(line)) for line in lines}
    is_list = len(lines) > 1 and "[" in lines[0] and "]" not in "".join(lines[:-1]) and widths != {len(lines)}
    return is_list or (len(widths) == 1 and min(widths) > MAX_SIDE + 1 and len(lines) != 9)


def _read_rows(sample: Sample, filled: list[str], reading: Reading) -> Puzzle:
    """Rows whose gaps, or whose size, would leave a doubt in a file."""
    if len(filled) in SIDES and not reading.stated:
        with suppress(MalformedPuzzleError):
            return reading.read_rows(filled, len(filled))
    blanks = sample.layout.blanks
    rows = [
        line.text
        for line in sample.lines
        if line.kind == ROW or (line.kind == BLANKS_ONLY and line.cells[0] in blanks)
    ]
    return reading.read_rows(rows, sample.layout.side)
