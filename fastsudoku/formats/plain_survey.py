"""What the first lines of free text say about the rest: the size, the notation, lines or grids."""

from __future__ import annotations

import re
from collections import Counter
from itertools import groupby

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats import lines as kinds
from fastsudoku.formats.chunk import Chunk
from fastsudoku.formats.limits import MAX_PREAMBLE
from fastsudoku.formats.plain import BLANK_ROW_RULES, LEADING_NUMBER, PlainLayout, TextParser, find_label
from fastsudoku.formats.sheets import find_sheet
from fastsudoku.formats.values import PLACEHOLDERS, Shape, cell_share, commonest, read_alone, usual_shape
from fastsudoku.geometry import SIDES
from fastsudoku.notation import BLANKS
from fastsudoku.notation.cells import is_rule, split_boxed, split_candidates, split_cells, split_row
from fastsudoku.notation.text import is_classic_run, stated_side

Box = tuple[int, int] | None
_SIDE_BY_WORDS = {81: 9, 162: 9, 256: 16, 625: 25}  # 162 with the solution
_SURVEYED = 60  # lines that hold cells


def survey(name: str, lines: list[str], box: Box, symbols: str | None, final: bool) -> PlainLayout | None:
    """None if more lines are needed to tell, unless these are `final`."""
    filled = [index for index, line in enumerate(lines) if line.strip()[:1] not in ("", "#")]
    is_long = len(filled) > MAX_PREAMBLE
    lines = [kinds.clean(line) for line in (lines[: filled[MAX_PREAMBLE] + 1] if is_long else lines)]
    final = final or is_long
    stated = stated_side(box, symbols)
    if sheet := find_sheet(lines) if stated in (None, 9) else None:
        lines = [sheet.crop(line) for line in lines]
    side = stated or _vote_on_side(name, lines, final)
    if side is None and not final:
        return None
    shape = Shape(side or 9, box, symbols)
    found: list[tuple[str, str]] = []
    weight = 0
    for line in lines:
        found.append(kinds.classify(line, shape) if line else (kinds.RULE, ""))
        weight += {kinds.PUZZLE: 3, kinds.ROW: 1}.get(found[-1][0], 0)
        if weight >= _SURVEYED:
            break
    if not weight and is_long:
        raise MalformedPuzzleError(f"{name}: no puzzle found in its first {MAX_PREAMBLE:,} lines of text")
    if not weight and not final:
        return None
    lines = lines[: len(found)]
    puzzles = [
        (line, cells) for line, (kind, cells) in zip(lines, found, strict=True) if kind == kinds.PUZZLE
    ]
    if side is None and {len(split_cells(cells)) for _, cells in puzzles} == {100}:
        # The givens of a 10×10 need not include its tenth digit.
        raise MalformedPuzzleError(f"{name}: 100 cells, expected 81 (if it is 10×10, say --box 2x5)")
    rows = [cells for kind, cells in found if kind == kinds.ROW]
    layout = PlainLayout(name, _with_blanks(shape, [cells for _, cells in puzzles], rows))
    layout.sheet = sheet
    layout.has_grids = len(rows) > shape.geometry.side // 2 or not puzzles
    layout.has_sections = any(line.lower() == "[puzzle]" for line in lines)
    layout.can_be_sliced = bool(puzzles) and not layout.has_grids and not layout.has_sections
    if puzzles:
        _survey_lines(layout, puzzles, found)
    if layout.has_grids and rows:
        _survey_grids(layout, lines, rows, found, is_most=len(rows) >= shape.geometry.side * len(puzzles))
    if shape.geometry.side > 9:
        _settle_notation(layout, lines)
    if shape.geometry.side != 9 and not stated:
        _refuse_other_data(layout, lines)
    return layout


def _parse(layout: PlainLayout, lines: list[str]) -> Chunk:
    return TextParser(layout).parse("\n".join(lines).encode(), final=True)


def _refuse_other_data(layout: PlainLayout, lines: list[str]) -> None:
    """Any column of numbers is as wide as some grid. It is one only if a grid can be read from it."""
    chunk = _parse(layout, lines)
    if len(chunk.faults) == chunk.count > 2 and chunk.faults[0].text not in PLACEHOLDERS:
        side = layout.geometry.side
        raise MalformedPuzzleError(
            f"{chunk.place(0)}: no puzzle found: if this is a {side}×{side} one, {chunk.faults[0].cause}"
        )


def _vote_on_side(name: str, lines: list[str], final: bool) -> int | None:
    """Each line votes for the sizes that it could belong to, with as many votes as it has cells."""
    as_line: Counter[int] = Counter()
    as_row: Counter[int] = Counter()
    rows: dict[int, list[str]] = {}  # by width
    with_large_digits = set()
    voters = 0
    for line in map(kinds.unwrap, lines):
        if voters >= _SURVEYED:
            break
        if not line or line.lstrip().startswith("#") or is_rule(line):
            continue
        if split_candidates(line):
            as_row[9] += 1
            voters += 1
            continue
        if side := _side_as_line(line):
            as_line[side] += 1
            if side > 9 and re.search(r"[A-WYa-wy]|\b\d\d\b", line):
                with_large_digits.add(side)
            voters += 5 if side > 4 else 1
        elif len(line) < 300 and (width := _side_as_row(line)):
            as_row[width] += 1
            rows.setdefault(width, []).append(line.partition("#")[0])
            voters += 1
    # Ten cells may be a 9×9's row with its label or a last comma. The tenth digit tells.
    tens = [cells for row in (*rows.get(9, ()), *rows.get(10, ())) if len(cells := split_cells(row)) == 10]
    tenth_digits = sum(not {"10", "A", "a"}.isdisjoint(cells[1:]) for cells in tens)
    if tenth_digits > 1 and len(tens) > 2 * (as_row[9] + as_row[10]) // 3:
        as_row[10] += as_row.pop(9, 0)
    elif as_row[10] and not tenth_digits and not any(cells[0] == "10" for cells in tens):
        as_row[9] += as_row.pop(10)
    for width in [width for width in as_row if width > 10]:
        cells = [cell for row in rows[width] for cell in split_cells(row)]
        if len(rows[width]) >= 9 and not as_line[4] and is_classic_run(cells):
            as_row[9] += as_row.pop(width)  # such as grids side by side
    for side in [side for side in as_line if side > 9 and side not in with_large_digits and as_line[9]]:
        del as_line[side]
    if as_line[4] and as_row[16]:
        as_row[16] += as_line.pop(4) if 4 * as_row[16] >= as_line[4] else 0
    elif as_line[4] and _blocks_of_sixteen(lines):
        raise MalformedPuzzleError(
            f"{name}: sixteen lines of 16 cells could be one 16×16 puzzle or sixteen 4×4 ones: "
            "say which with --box 4x4 or --box 2x2"
        )
    votes = Counter({side: count * side * side for side, count in as_line.items()})
    votes.update({side: count * side for side, count in as_row.items() if side == 9 or 2 * count > side})
    if not votes:
        return None
    side = commonest(votes)
    if side < 12 and (4 * as_line[9] >= as_line[side] > 0 or 2 * as_row[9] >= as_row[side] > 0):
        return 9  # the others are more likely damaged than of another size
    return side


def _side_as_line(line: str) -> int | None:
    text = line.partition("#")[0]
    if len(text) < 16 and "#" in line:
        text = kinds.without_number_sign(line).partition("#")[0]
    if len(text) < 16:
        return None
    if len(text) == 81 and read_alone(text, None, None):
        return 9
    for candidate in (*kinds.long_words(text, None)[:1], text, max(text.split(":"), key=len)):
        if grid := read_alone(candidate, None, None):
            return grid.geometry.side
        cells = split_cells(candidate)
        if len(cells) == 256 == kinds.count_cells(cells, 16, None) and not candidate.isalpha():
            return 16  # in doubt only as to its symbols
    words = len(text.replace(",", " ").split())
    near = [side for size, side in _SIDE_BY_WORDS.items() if abs(words - size) <= 3]
    return near[0] if near and cell_share(text) > 0.25 else None


def _side_as_row(line: str) -> int | None:
    text = line.partition("#")[0]
    if len(text) == 9 and cell_share(text) == 1:
        return 9
    width = len(split_cells(text))
    if (split_boxed(text, 9) and "   " in text.strip()) or (width == 10 and text.endswith((",", ";", "\t"))):
        width = 9
    if width not in SIDES or not kinds.find_row(text, width, None):
        return 9 if kinds.find_row(text, 9, None) else None
    highest = max(
        (cell for cell in split_row(text, width) if cell.isdecimal() and cell.isascii()), key=int, default="0"
    )
    if int(highest) > width:
        return None
    if (
        9 < width < 12
        and int(highest) <= 9
        and not re.search("[A-Fa-f]", text)
        and kinds.find_row(text, 9, None)
    ):
        return 9  # with its row's number
    return width


def _blocks_of_sixteen(lines: list[str]) -> bool:
    blocks = [list(run) for is_cells, run in groupby(lines, key=lambda line: len(line) == 16) if is_cells]
    return bool(blocks) and all(len(block) == 16 for block in blocks)


def _with_blanks(shape: Shape, puzzles: list[str], rows: list[str]) -> Shape:
    side = shape.geometry.side
    used = {cell for row in rows for cell in split_row(row, side)}
    used |= {blank for puzzle in puzzles if not is_rule(puzzle) for blank in BLANKS if blank in puzzle}
    blanks = [blank for blank in ("", "--", "__", *BLANKS) if blank in used or not used]
    return Shape(side, shape.box, shape.symbols, blanks=blanks)


def _survey_lines(layout: PlainLayout, puzzles: list[tuple[str, str]], found: list[tuple[str, str]]) -> None:
    shape = layout.shape
    first = next(index for index, (kind, _) in enumerate(found) if kind == kinds.PUZZLE)
    words = kinds.long_words(puzzles[0][0], shape.symbols) if len(puzzles[0][0]) > 240 else []
    crowded = [word for word in words if len(word) == 81 and ("." in word or "0" in word)]
    if len(crowded) > 2:
        raise MalformedPuzzleError(
            f"{layout.name}:{first + 1}: {len(crowded)} puzzles on one line: give each its own"
        )
    numbers = [i for i, (kind, cells) in enumerate(found) if kind != kinds.PUZZLE and _is_number(cells)]
    layout.is_numbered = len(numbers) > 1 and 2 * len(numbers) >= len(puzzles)
    if numbers and numbers[0] < first and not layout.is_numbered and not layout.has_grids:
        layout.preamble = numbers[0] + 1
        layout.stated_count = int(re.sub(r"\D", "", found[numbers[0]][1]))
    if any(line != cells and find_label(line, shape) for line, cells in puzzles):
        layout.names = ("puzzle", "label")
        pairs = sum(
            sum(len(word) == len(cells) for word in kinds.long_words(line, shape.symbols)) > 1
            for line, cells in puzzles
        )
        layout.has_solutions = 2 * pairs >= len(puzzles)
        places = Counter(
            (line.split().index(cells), len(line.split())) for line, cells in puzzles if cells in line.split()
        )
        if places and commonest(places)[1] > 1:
            layout.words = commonest(places)
    if _lead_with_numbers([line for line, _ in puzzles], layout.geometry.size):
        layout.leads_with_number, layout.names = True, ("puzzle", "label")
    if len(puzzles[0][1]) >= 2 * layout.geometry.size - 1 and layout.geometry.side <= 9:
        layout.separator = _separator(puzzles[0][1], layout.geometry.size)


def _lead_with_numbers(lines: list[str], size: int) -> bool:
    """Whether lines of parted cells have one too many, and the first counts up from line to line."""
    matches = [match for line in lines if (match := re.match(LEADING_NUMBER, line))]
    if not len(lines) == len(matches) > 1:
        return False
    whole = sum(len(match[2]) > size and len(split_cells(match[2])) == size for match in matches)
    first = int(matches[0][1])
    return 2 * whole > len(lines) and all(int(match[1]) == k for k, match in enumerate(matches, first))


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[1-9]\d{0,8}[.):]?", text.strip("\t,; ")))


def _separator(text: str, cells: int) -> str:
    return next((mark for mark in ",;\t " if text.strip(" ").count(mark) in range(cells - 1, cells + 8)), "")


def _survey_grids(
    layout: PlainLayout, lines: list[str], rows: list[str], found: list[tuple[str, str]], is_most: bool
) -> None:
    if is_most:
        is_drawn = bool(re.search("[|!│║┃]", rows[0]))
        layout.format = "pretty" if is_drawn else "grid"
        layout.separator = "" if is_drawn else _separator(rows[0], layout.geometry.side)
    if any(kind == kinds.BLANK_ROW for kind, _ in found):

        def score(rule: int) -> tuple[int, int]:
            layout.blank_row_rule = rule
            chunk = _parse(layout, lines)
            grids = filter(None, map(chunk.grid, range(chunk.count)))
            sound = sum(any(grid.cells) and not grid.geometry.find_clash(grid.cells) for grid in grids)
            return sound, -chunk.count

        layout.blank_row_rule = max(BLANK_ROW_RULES, key=score)


def _settle_notation(layout: PlainLayout, lines: list[str]) -> None:
    shape = layout.shape
    layout.shape = shape.undecided()
    chunk = _parse(layout, lines)
    grids = [grid for grid in map(chunk.grid, range(chunk.count)) if grid and grid.geometry is shape.geometry]
    if grids:
        layout.shape = usual_shape(grids, shape.box, shape.symbols, shape.blanks)
    layout.notation = layout.shape.notation
    layout.separator = ""
