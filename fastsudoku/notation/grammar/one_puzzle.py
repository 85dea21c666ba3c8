"""Reads a text that must hold exactly one puzzle. Unlike in a file, its cells may wrap over lines."""

from __future__ import annotations

from contextlib import suppress

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.geometry import MAX_SIDE, SIDES
from fastsudoku.notation.cell_reader import CellReader
from fastsudoku.notation.grammar.layout import OUTSIDE_CLUES
from fastsudoku.notation.grammar.line_kinds import ROW, TITLE, unsolved_words
from fastsudoku.notation.grammar.rows import INTERRUPTED
from fastsudoku.notation.grammar.sniffing import Sample, sniff
from fastsudoku.notation.tokens import is_border, split_cells
from fastsudoku.notation.words import is_comment
from fastsudoku.puzzle import Puzzle


def read_one_puzzle(text: str, reader: CellReader) -> Puzzle:
    lines = text.splitlines()
    kept = [line for line in lines if line.strip(" ") and not is_comment(line.lstrip())]
    filled = [line for line in kept if not is_border(line)] or kept
    error = None
    if len(kept) <= 1 or _is_one_line(filled):
        try:
            return reader.read_line(" ".join(filled))
        except MalformedPuzzleError as caught:
            error = caught
    sample = sniff(lines, reader.box, reader.symbols)
    records = sample.records
    if any(record.puzzle for record in records):
        return _only_puzzle(sample, reader)
    if error and not (len(records) == 1 and records[0].text not in ("", " ".join(filled).strip())):
        raise error  # unless the grammar found the damaged puzzle within the line
    if any(record.reason == OUTSIDE_CLUES for record in records):
        raise MalformedPuzzleError(OUTSIDE_CLUES)
    if not sample.puzzles:
        with suppress(MalformedPuzzleError):
            return _read_rows(sample, filled, reader)
    raise MalformedPuzzleError(records[0].reason if records else "no puzzle found in the text")


def _only_puzzle(sample: Sample, reader: CellReader) -> Puzzle:
    """Returns the text's puzzle, or raises if it has several. A forum post may show the same one twice."""
    first, *others = sample.records
    other = next((record for record in others if record.puzzle != first.puzzle), None)
    if other or (others and sample.is_cut_short):
        places = f"on lines {first.line + 1} and {(other or others[0]).line + 1}"
        raise MalformedPuzzleError(f"the text has more than one puzzle: {places}")
    assert first.puzzle
    if first.rows or first.puzzle.geometry.is_variant:
        return first.puzzle
    if len(unsolved := set(unsolved_words(first.written))) > 1:
        raise MalformedPuzzleError(
            f"the text has more than one puzzle: {len(unsolved)} on line {first.line + 1}"
        )
    return reader.read_line(first.text)  # again, without assuming the size that was sniffed


def _is_one_line(lines: list[str]) -> bool:
    """Whether the lines are one wrapped line: they are too wide for rows, or in one pair of brackets."""
    widths = {len(split_cells(line)) for line in lines}
    is_list = len(lines) > 1 and "[" in lines[0] and "]" not in "".join(lines[:-1]) and widths != {len(lines)}
    return is_list or (len(widths) == 1 and min(widths) > MAX_SIDE + 1 and len(lines) != 9)


def _read_rows(sample: Sample, filled: list[str], reader: CellReader) -> Puzzle:
    """Reads all the rows as one grid, even where their gaps or size would be ambiguous in a file."""
    if len(filled) in SIDES and not reader.stated:
        with suppress(MalformedPuzzleError):
            return reader.read_rows(filled, len(filled))
    rows = [line for line in sample.lines if line.kind == ROW or sample.layout.is_empty_row(line)]
    if rows and any(line.kind == TITLE for line in sample.lines[rows[0].number : rows[-1].number]):
        raise MalformedPuzzleError(INTERRUPTED)
    return reader.read_rows([row.text for row in rows], sample.layout.side)
