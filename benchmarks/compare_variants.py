"""Times variant puzzles on one thread, beside OR-Tools CP-SAT if it is installed.

Each time covers reading the puzzle from its dict and counting its solutions up to two.

    python -m benchmarks.compare_variants [--puzzles FOLDER] [--sample N] [--timeout SECONDS]

CP-SAT gets the same primitives that the engine does. Its time includes building its model.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from math import inf
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import fastsudoku
from benchmarks.variant_corpus import KINDS, Dict, made_puzzles, public_puzzles
from fastsudoku.rules.automaton import Automaton
from fastsudoku.rules.digits import digits_of


def count_with_fastsudoku(puzzle: Dict, timeout: float) -> int | None:
    try:
        return fastsudoku.count_solutions(puzzle, limit=2, timeout=timeout)
    except TimeoutError:
        return None


def _add_automaton(model: Any, digits: list[Any], automaton: Automaton) -> None:
    """Adds an automaton as a table for each cell, since CP-SAT's own automata must be deterministic."""
    state = model.new_constant(0)
    for digit, edges in zip(digits, automaton.layers, strict=True):
        after = model.new_int_var(0, max(target for _, target, _ in edges), "")
        rows = [(source, d, target) for source, target, mask in edges for d in digits_of(mask)]
        model.add_allowed_assignments([state, digit, after], rows)
        state = after


def _add_cage(model: Any, digits: list[Any], digit_sets: tuple[int, ...], total: int) -> None:
    model.add_all_different(digits)
    if total:
        model.add(sum(digits) == total)
        return
    choice = model.new_int_var(0, len(digit_sets) - 1, "")
    rows = [(i, digit) for i, digit_set in enumerate(digit_sets) for digit in digits_of(digit_set)]
    for digit in digits:
        model.add_allowed_assignments([choice, digit], rows)


def count_with_cp_sat(puzzle: Dict, timeout: float) -> int | None:
    sat = import_module("ortools.sat.python.cp_model")
    parsed = fastsudoku.Puzzle.from_dict(puzzle)
    geometry: Any = parsed.geometry
    rules, model = geometry.primitives, sat.CpModel()
    marks = [
        given & allowed for given, allowed in zip(geometry.marks_of(parsed.cells), rules.allowed, strict=True)
    ]
    grid = [model.new_int_var_from_domain(sat.Domain.from_values(digits_of(mask)), "") for mask in marks]
    for cells in rules.distinct:
        model.add_all_different([grid[cell] for cell in cells])
    for cells, digit_sets, total in rules.cages:
        _add_cage(model, [grid[cell] for cell in cells], digit_sets, total)
    for cells, weights, total in rules.sums:
        model.add(sum(weight * grid[cell] for cell, weight in zip(cells, weights, strict=True)) == total)
    for first, second, supports in rules.pairs:
        rows = [(a, b) for a, mask in enumerate(supports, 1) for b in digits_of(mask)]
        model.add_allowed_assignments([grid[first], grid[second]], rows)
    for cells, automaton in rules.automata:
        _add_automaton(model, [grid[cell] for cell in cells], automaton)

    solver = sat.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = timeout
    for count in range(2):
        status = solver.solve(model)
        if status not in (sat.OPTIMAL, sat.FEASIBLE):
            return count if status == sat.INFEASIBLE else None
        model.add_forbidden_assignments(grid, [[solver.value(digit) for digit in grid]])
    return 2


def milliseconds(count: Callable[[Dict, float], int | None], puzzle: Dict, timeout: float) -> float:
    """Returns the best CPU time of up to five runs, or infinity after a timeout."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 0.02:
        start = time.process_time()
        solutions = count(puzzle, timeout)
        times.append(time.process_time() - start)
        if solutions is None:
            return inf
        if solutions != 1:
            raise SystemExit(f"{count.__name__} finds {solutions} solutions of {puzzle.get('name', puzzle)}")
    return 1000 * min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--puzzles", type=Path, help="a folder of .jsonl files, in place of the project's own"
    )
    parser.add_argument("--sample", type=int, default=3, help="how many puzzles of each kind (default: 3)")
    parser.add_argument("--timeout", type=float, default=5, help="seconds for each search (default: 5)")
    options = parser.parse_args()
    kinds = public_puzzles(options.puzzles) if options.puzzles else {k: made_puzzles(k, 8) for k in KINDS}
    solvers = {"fastsudoku": count_with_fastsudoku} | (
        {"CP-SAT": count_with_cp_sat} if find_spec("ortools") else {}
    )

    print(f"{'median ms':20}", *(f"{name:>12}" for name in solvers))
    for kind, puzzles in kinds.items():
        sample = Random(0).sample(puzzles, min(options.sample, len(puzzles)))
        times = (
            [milliseconds(count, puzzle, options.timeout) for puzzle in sample] for count in solvers.values()
        )
        print(f"{kind:20}", *(f"{median(each):12.2f}" for each in times), flush=True)


if __name__ == "__main__":
    main()
