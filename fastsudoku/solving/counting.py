"""Shares one long count of solutions among threads."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from time import monotonic

from fastsudoku.backends.protocol import Backend
from fastsudoku.geometry import Geometry
from fastsudoku.status import COUNT_TIMEOUT, TimedOutCount, found_by
from fastsudoku.threads import StopFlag, run_slices

_SECONDS_ALONE = 0.02  # tried on one thread first, as splitting the puzzle costs about this much
_PARTS_PER_THREAD = 16  # many, because the parts vary widely in size


class _Enough(Exception):
    """Raised to stop the other threads once the limit is reached."""


class _OutOfTime(Exception):
    """Raised once the deadline has passed."""


def count_on_threads(
    engine: Backend, geometry: Geometry, marks: Sequence[int], limit: int, seconds: float, threads: int
) -> int:
    """Counts solutions up to `limit`, as `engine.find` does. Returns a TimedOutCount if time runs out."""
    deadline = monotonic() + seconds
    known: dict[tuple[int, ...], int] = {}  # the most solutions found in each part, even by a halted count

    def count(part: Sequence[int], most: int, stop: StopFlag | None = None) -> int:
        left = deadline - monotonic()
        found = engine.find(geometry, part, most, 0, left, stop)[0] if left > 0 else COUNT_TIMEOUT
        if stop is not None:  # only the final parts, which share no solution, are counted on the threads
            known[tuple(part)] = max(known.get(tuple(part), 0), found_by(found))
        if found == COUNT_TIMEOUT:
            raise _OutOfTime
        return found

    def divided() -> list[list[int]]:
        """Splits the puzzle into enough solvable parts, by trying each digit in one cell after another."""
        parts = [list(marks)]
        for cell, digits in enumerate(marks):
            choices = [1 << digit for digit in range(geometry.side) if digits >> digit & 1]
            if len(choices) > 1 and len(parts) < _PARTS_PER_THREAD * threads:
                tried = ([*part[:cell], choice, *part[cell + 1 :]] for part in parts for choice in choices)
                parts = [part for part in tried if count(part, 1)]
        return parts

    def counts_of(parts: list[list[int]], most: int, wanted: int) -> list[int]:
        """Counts each part up to `most`. Stops once the total reaches `wanted`, leaving the rest at 0."""
        counts = [0] * len(parts)
        late: list[int] = []

        def work(index: int, _: int, stop: StopFlag) -> None:
            try:
                counts[index] = count(parts[index], min(most, wanted), stop)
            except _OutOfTime:  # stopping the other threads would lose what they have found
                late.append(index)
            if sum(counts) >= wanted:
                raise _Enough

        with suppress(_Enough):
            run_slices(len(parts), threads, work, most=1)
            if late:
                raise _OutOfTime
        return counts

    alone, _ = engine.find(geometry, marks, limit, 0, min(seconds, _SECONDS_ALONE), None)
    if alone != COUNT_TIMEOUT:
        return alone
    try:
        # Count each part only up to a thread's share of the limit at first. Otherwise, if the parts are
        # large, every thread would count all the way to the limit.
        parts, share = divided(), -(-limit // threads)
        counts = counts_of(parts, share, limit)
        if sum(counts) >= limit:
            return limit
        unfinished = [part for part, found in zip(parts, counts, strict=True) if found == share]
        finished = sum(found for found in counts if found < share)
        return min(limit, finished + sum(counts_of(unfinished, limit, limit - finished)))
    except _OutOfTime:
        return TimedOutCount(min(limit, max(found_by(alone), sum(known.values()))))
