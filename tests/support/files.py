"""Puzzles to put in files, ways to lay them out, and ways to run the product on them."""

import io
import os
import random
import subprocess
import sys

import fastsudoku
from fastsudoku.formats.dialect import ReadOptions
from fastsudoku.formats.reader import open_reader
from tests.support import EASY, EASY_SOLVED, HARD, HARD_SOLVED, ROOT

COMMAND = [sys.executable, "-m", "fastsudoku"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT)}


def _disguises(count):
    """The two well-known puzzles with their digits renamed and their bands and columns moved."""
    rng = random.Random(4)
    for index in range(count):
        names = str.maketrans("0123456789", "." + "".join(rng.sample("123456789", 9)))
        rows, columns = (
            [3 * band + k for band in rng.sample(range(3), 3) for k in rng.sample(range(3), 3)] for _ in "rc"
        )
        pair = (HARD, HARD_SOLVED) if index % 50 == 1 else (EASY, EASY_SOLVED)
        yield ["".join(grid[9 * r + c] for r in rows for c in columns).translate(names) for grid in pair]


MANY, MANY_SOLVED = (list(grids) for grids in zip(*_disguises(300), strict=True))
PUZZLES, SOLVED = MANY[:4], MANY_SOLVED[:4]


def rows_of(puzzle, blank="."):
    side = int(len(puzzle) ** 0.5)
    cells = [blank if cell == "." else cell for cell in puzzle]
    return [cells[top : top + side] for top in range(0, len(cells), side)]


def bare(puzzle, blank=".", between=""):
    return [between.join(row) for row in rows_of(puzzle, blank)]


def boxed(puzzle, blank=".", bar=" | ", between=" ", edge=("", ""), rule="------+-------+------", ends=()):
    rows = [
        edge[0] + bar.join(between.join(row[k : k + 3]) for k in (0, 3, 6)) + edge[1]
        for row in rows_of(puzzle, blank)
    ]
    return [*ends[:1], *rows[:3], rule, *rows[3:6], rule, *rows[6:], *ends[1:]]


def text_of(lines):
    return "".join(line + "\n" for line in lines)


def as_source(content):
    return io.BytesIO(content if isinstance(content, bytes) else content.encode())


def read(content, **options):
    """Each record's puzzle as a line, or None."""
    with open_reader(as_source(content), ReadOptions(**options)) as reader:
        grids = [batch.puzzle(index) for batch in reader.batches() for index in range(batch.count)]
    return [grid and grid.write_line() for grid in grids]


def solved(content, **options):
    """The output as text, and the summary."""
    output = io.BytesIO()
    summary = fastsudoku.solve_file(as_source(content), output, **options)
    return output.getvalue().decode(), summary


def problems(content, **options):
    return fastsudoku.convert_file(as_source(content), io.BytesIO(), **options).problems


def run(*words, stdin="", **options):
    options = {"env": ENVIRONMENT, "capture_output": True, "text": True, "timeout": 60, **options}
    return subprocess.run([*COMMAND, *map(str, words)], input=stdin, **options)
