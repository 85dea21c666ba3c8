"""Wraps each solver of the comparison in one interface."""

from __future__ import annotations

import ctypes
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

import fastsudoku
from benchmarks.corpus import Puzzles, as_lines


@dataclass(frozen=True)
class Job:
    """A solver with its input ready. Only `run` is timed."""

    run: Callable[[], Any]
    answers: Callable[[Any], Any] = lambda result: result  # converts `run`'s result for verify_many


@dataclass(frozen=True)
class Solver:
    name: str
    prepare: Callable[[Puzzles], Job]


def _batch(puzzles: Puzzles, backend: str) -> Job:
    return Job(lambda: fastsudoku.solve_many(puzzles, threads=1, backend=backend).solutions)


def _line_by_line(puzzles: Puzzles, solve: Callable[[str], str]) -> Job:
    lines = as_lines(puzzles)
    return Job(lambda: [solve(line) for line in lines])


def _py_sudoku(puzzles: Puzzles) -> Job:
    sudoku, boards = import_module("sudoku").Sudoku, puzzles.reshape(-1, 9, 9).tolist()
    return Job(lambda: [sudoku(3, board=board).solve().board for board in boards])


def _qqwing(puzzles: Puzzles) -> Job:
    text = "".join(f"{line}\n" for line in as_lines(puzzles))
    command = ["qqwing", "--solve", "--one-line"]
    return Job(
        lambda: subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout,
        str.splitlines,
    )


def _tdoku(puzzles: Puzzles, library: Path) -> Job:
    solver = ctypes.CDLL(str(library.resolve())).TdokuSolverDpllTriadSimd
    lines = np.zeros((len(puzzles), 82), np.uint8)  # each ends in NUL
    lines[:, :81] = np.where(puzzles, puzzles + ord("0"), ord("."))

    def run(limit: int) -> tuple[Puzzles, np.ndarray]:
        grids, counts = np.zeros_like(puzzles), np.zeros(len(puzzles), np.uint64)
        pointers = [ctypes.c_void_p(array.ctypes.data) for array in (lines, grids, counts)]
        _calling_loop().call_for_each(solver, *pointers, ctypes.c_size_t(len(lines)), ctypes.c_size_t(limit))
        return grids, counts

    def answers(result: tuple[Puzzles, np.ndarray]) -> Puzzles:
        # tdoku writes a grid only with a limit of one, so the answers come from a second, untimed run.
        grids = run(1)[0] - np.uint8(ord("0"))
        grids[result[1] != fastsudoku.count_many(puzzles, 2)] = 0
        return grids

    _calling_loop()
    return Job(partial(run, 2), answers)


@cache
def _calling_loop() -> ctypes.CDLL:
    """Builds a loop in C, since calling through ctypes would add half a microsecond to each puzzle."""
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "calling_loop.so")
        source = Path(__file__).with_name("calling_loop.c")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
        return ctypes.CDLL(str(library))


def installed_solvers(tdoku: Path | None) -> Iterator[Solver]:
    """Lists the solvers. Ours and tdoku prove the solution unique; the others stop at the first."""
    yield Solver("solve_many", partial(_batch, backend="cython"))
    yield Solver("solve", partial(_line_by_line, solve=fastsudoku.solve))
    if "numba" not in fastsudoku.info().missing:
        yield Solver("numba back end", partial(_batch, backend="numba"))
    if tdoku is not None:
        yield Solver("tdoku", partial(_tdoku, library=tdoku))
    if find_spec("rustoku"):
        yield Solver("rustoku", partial(_line_by_line, solve=import_module("rustoku").solve))
    if shutil.which("qqwing"):
        yield Solver("qqwing", _qqwing)
    if find_spec("sudoku"):
        yield Solver("py-sudoku", _py_sudoku)
