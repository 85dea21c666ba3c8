import pickle
import random
from itertools import islice

import numpy as np
import pytest

import fastsudoku as fs
from tests.support import CLASHING, EASY, EASY_SOLVED, EMPTY, HARD, UNSOLVABLE, digits, is_solution
from tests.support.rules import TYPES, random_rule

METHODS = ["backtrack", "propagate", "bfs", "iddfs"]
# Guessing at the cell with the fewest candidates does not reach the smallest solution of these first.
SEVERAL = ["." * 16, "." * 27 + EASY_SOLVED[27:]]


def free_digits(cells, cell):
    row, column = divmod(cell, 9)
    peers = [
        p
        for p in range(81)
        if p // 9 == row or p % 9 == column or (p // 27, p % 9 // 3) == (row // 3, column // 3)
    ]
    return set(range(1, 10)) - {cells[peer] for peer in peers if peer != cell}


def test_backtracking_begins_as_the_textbook_says():
    assert [event[:4] for event in islice(fs.trace(EASY), 5)] == [
        ("place", 0, 0, 2),
        ("place", 0, 5, 1),
        ("undo", 0, 5, 1),
        ("place", 0, 5, 6),
        ("place", 0, 6, 1),
    ]
    assert str(next(fs.trace(EASY))) == "place 2 at r1c1"


@pytest.mark.parametrize("method", METHODS)
def test_replaying_the_events_solves_the_puzzle(method):
    *moves, last = fs.trace(EASY, method)
    cells = digits(EASY)
    for event in moves:
        if event.kind == "visit":
            cells = digits(event.grid)
        elif event.kind == "deepen":
            assert cells == digits(EASY)
        elif event.kind == "undo":
            assert cells[9 * event.row + event.column] == event.digit
            cells[9 * event.row + event.column] = 0
        else:
            cell = 9 * event.row + event.column
            assert (event.kind, EASY[cell]) == ("place", "0")
            assert event.digit in free_digits(cells, cell)
            cells[cell] = event.digit
    assert cells == digits(EASY_SOLVED)
    assert last == pickle.loads(pickle.dumps(last)) == fs.Event("solved", grid=EASY_SOLVED)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("puzzle", [*SEVERAL, EASY_SOLVED])
def test_every_method_ends_in_the_grid_that_solve_gives(method, puzzle):
    assert list(fs.trace(puzzle, method))[-1].grid == fs.solve(puzzle)


def test_propagation_always_takes_a_cell_with_the_fewest_candidates():
    cells, guesses = digits(HARD), 0
    for event in islice(fs.trace(HARD, "propagate"), 150):
        cell = 9 * event.row + event.column
        if event.kind == "place":
            choices = len(free_digits(cells, cell))
            assert choices == min(len(free_digits(cells, other)) for other in range(81) if not cells[other])
            guesses += choices > 1
        cells[cell] = event.digit if event.kind == "place" else 0
    assert guesses > 0


def test_breadth_first_fills_each_cell_in_every_way_before_the_next():
    cells = [(event.row, event.column) for event in fs.trace(EASY, "bfs") if event.kind == "place"]
    assert cells == sorted(cells)
    assert len(cells) > len(set(cells))


def test_iterative_deepening_goes_one_cell_further_each_time():
    depth, deepest = 0, [0]
    for event in fs.trace(EASY, "iddfs"):
        deepest += [0] * (event.kind == "deepen")
        depth += {"place": 1, "undo": -1}.get(event.kind, 0)
        deepest[-1] = max(deepest[-1], depth)
    assert deepest == list(range(1, EASY.count("0") + 1))


def test_breadth_first_stops_at_its_frontier():
    with pytest.raises(fs.FrontierLimitError, match="100,000 grids"):
        list(fs.trace(EMPTY, "bfs"))
    assert sum(event.kind == "place" for event in islice(fs.trace(EMPTY, "bfs", max_frontier=9), 10)) == 9
    with pytest.raises(fs.SudokuError, match="8 grids"):
        list(islice(fs.trace(EMPTY, "bfs", max_frontier=8), 10))


@pytest.mark.parametrize("method", METHODS)
def test_a_puzzle_without_a_solution(method):
    with pytest.raises(fs.NoSolutionError, match="r1c1 and r1c2"):
        fs.trace(CLASHING, method)
    with pytest.raises(fs.NoSolutionError):
        list(fs.trace(UNSOLVABLE, method))


@pytest.mark.parametrize("method", METHODS)
def test_events_come_lazily_at_any_size(method):
    assert len(list(islice(fs.trace([0] * 625, method), 20))) == 20


def test_the_grid_comes_back_as_it_went_in():
    puzzle = np.zeros((6, 6), np.int16)
    grid = list(fs.trace(puzzle, box=(3, 2)))[-1].grid
    assert (grid.shape, grid.dtype) == ((6, 6), np.int16)
    assert is_solution(puzzle.ravel(), grid.ravel(), (3, 2))


def test_bad_arguments_are_refused_at_the_call():
    with pytest.raises(ValueError, match="'iddfs', not 'dfs'"):
        fs.trace(EASY, "dfs")
    with pytest.raises(fs.MalformedPuzzleError):
        fs.trace(EASY[1:])


@pytest.mark.parametrize("kind", TYPES)
def test_a_variant_is_traced_to_the_grid_that_solve_gives(kind):
    rng = random.Random(kind)
    for method in METHODS * 2:
        givens = "".join(digit if rng.random() < 0.1 else "." for digit in "1234341221434321")
        puzzle = fs.Puzzle.from_dict({"size": 4, "givens": givens, "rules": [random_rule(kind, rng, 4)]})
        if fs.count_solutions(puzzle, 1):
            assert list(fs.trace(puzzle, method))[-1].grid == fs.solve(puzzle)
        else:
            with pytest.raises(fs.NoSolutionError):
                list(fs.trace(puzzle, method))


@pytest.mark.parametrize("method", METHODS)
def test_a_trace_times_out(method):
    with pytest.raises(fs.SolveTimeoutError):
        list(fs.trace(HARD, method, timeout=1e-4))
    assert list(fs.trace(SEVERAL[0][:-4] + "4321", method, timeout=60))[-1].kind == "solved"
