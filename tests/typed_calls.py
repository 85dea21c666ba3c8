"""What an editor is told of the public calls. mypy checks this file; nothing runs it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from typing_extensions import assert_type

import fastsudoku as fs


def a_grid_comes_back_as_its_kind(line: str, rows: list[list[int]], array: NDArray[np.uint8]) -> None:
    assert_type(fs.solve(line, pick="any", rules="diagonal"), str)
    assert_type(fs.solve(line.encode()), bytes)
    assert_type(fs.solve(rows), list[list[int]])
    assert_type(fs.solve(list(line)), list[str])
    assert_type(fs.solve(array), NDArray[Any])
    assert_type(fs.solve(fs.Puzzle(line)), str)
    assert_type(fs.solve({"givens": line}), str)
    assert_type(fs.solutions(rows, timeout=1), Iterator[list[list[int]]])
    assert_type(fs.minimize(line, seed=1), str)
    assert_type(fs.shuffle(rows, box=(3, 3)), list[list[int]])
    assert_type(fs.canonical(line), str)
    assert_type(fs.count_solutions(line, None), int)
    assert_type(fs.count_solutions(line, 5, threads=2), int)
    assert_type(fs.solve(fs.Game(line)), str)


def mistakes_are_caught(line: str) -> None:
    """An ignore that is not needed is itself an error."""
    fs.solve(line, pick="first")  # type: ignore[call-overload]
    fs.solve_many([line], backend="rust")  # type: ignore[arg-type]
    fs.trace(line, "dfs")  # type: ignore[arg-type]
    fs.count_solutions(line)  # type: ignore[call-overload]
