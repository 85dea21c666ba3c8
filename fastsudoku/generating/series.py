"""Making any stretch of an order: which way each request is met, and where its puzzles go."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, islice
from math import isinf

from fastsudoku.errors import GenerationError, SolveTimeoutError
from fastsudoku.generating.digs import dig, dig_blocks
from fastsudoku.generating.draws import Draws
from fastsudoku.generating.effort import Effort
from fastsudoku.generating.order import Order
from fastsudoku.generating.request import Request
from fastsudoku.generating.searches import Search
from fastsudoku.geometry import CLASSIC, Geometry
from fastsudoku.logic.scale import LEVELS
from fastsudoku.threads import StopFlag

Made = tuple[Geometry, bytes, bytes]  # with its rules, then the givens and the solution

_RUN = 256  # puzzles that share one walk on a pattern
# The furthest that digging reaches. A pinned seed digs first, in case it has always given such a puzzle.
_FEWEST_CLUES_DUG, _HIGHEST_SCORE_DUG = 19, 96
_FIRST_SYMMETRIES = (None, "rotational", "quarter", "mirror", "diagonal")


def fill_blocks(
    order: Order, start: int, puzzles: memoryview, solutions: memoryview, stop: StopFlag | None
) -> list[Geometry]:
    """Fills the two blocks with the items from `start` on, and returns the geometry of each."""
    size = order.geometry.cell_count
    items = range(start, start + len(puzzles) // size)
    geometries = [order.geometry] * len(items)
    if order.is_uniform and is_dug(request := order.request(start)):
        dig_blocks(request, order.seed, items, puzzles, solutions, order.timeout, stop)
        return geometries
    by_request: dict[Request, list[int]] = {}
    for item in items:
        by_request.setdefault(order.request(item), []).append(item)
    for request, own in by_request.items():
        for item, (geometry, puzzle, solution) in zip(own, _make(order, request, own, stop), strict=True):
            at = (item - start) * size
            geometries[item - start], puzzles[at : at + size], solutions[at : at + size] = (
                geometry,
                puzzle,
                solution,
            )
    return geometries


def is_dug(request: Request) -> bool:
    """Whether digging alone meets it."""
    if request.variants or request.pattern or request.technique:
        return False
    if request.geometry is not CLASSIC:
        return request.score_range is None
    return not (request.has_rare_clues or request.has_rare_score)


def _was_dug(order: Order, request: Request) -> bool:
    """Whether the first release, which only dug, took this order and may have met it."""
    fewest, most = request.clues or (81, 81)
    return (
        order.is_pinned
        and order.is_uniform
        and request.symmetry in _FIRST_SYMMETRIES
        and not (request.technique or request.pattern)
        and _FEWEST_CLUES_DUG <= fewest == most
        and (request.score_range or (0, 0))[0] <= _HIGHEST_SCORE_DUG
    )


def _make(order: Order, request: Request, items: list[int], stop: StopFlag | None) -> Iterator[Made]:
    effort = Effort(request, order.timeout, stop)
    if is_dug(request):
        yield from ((request.geometry, *dug) for dug in dig(request, order.seed, items, stop, order.timeout))
    elif request.variants or request.geometry is not CLASSIC:
        from fastsudoku.generating.setting import set_puzzle

        yield from (set_puzzle(request, order.seed, item, effort) for item in items)
    elif request.pattern and not request.has_rare_score:
        yield from _on_pattern(order, request, items, effort)
    else:
        yield from (_searched(order, request, item, effort) for item in items)


def _searched(order: Order, request: Request, item: int, effort: Effort) -> Made:
    effort.restart()
    if _was_dug(order, request):
        try:
            return CLASSIC, *next(dig(request, order.seed, [item], effort.stop, order.timeout))
        except SolveTimeoutError as error:
            raise SolveTimeoutError(f"{error}, or use a text seed, which is quicker here") from None
        except GenerationError:
            if isinf(order.timeout):  # digging had its own bound, and the search has yet to begin
                effort.restart()
    search = Search(request, Draws(order.seed, item), effort)
    if request.has_rare_clues and not request.pattern:
        puzzle = next(search.with_few_clues())
    else:
        puzzle = next(search.with_high_score() if request.has_rare_score else search.with_technique())
    return CLASSIC, puzzle, search.solution_of(puzzle)


def _on_pattern(order: Order, request: Request, items: list[int], effort: Effort) -> Iterator[Made]:
    """Finding a first puzzle costs far more than the next ones, unless few of those are wanted."""
    is_common = request.technique is None and request.score_range in (None, *LEVELS.values())
    length = _RUN if is_common else 1
    for run, own in groupby(items, lambda item: item // length):
        search = Search(request, Draws(order.seed, run), effort)
        places = {item % length for item in own}
        effort.restart()
        for place, puzzle in enumerate(islice(search.on_pattern(), max(places) + 1)):
            effort.restart()
            if place in places:
                yield CLASSIC, puzzle, search.solution_of(puzzle)
