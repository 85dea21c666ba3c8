"""The job of `explain`."""

from __future__ import annotations

from collections.abc import Iterable

from fastsudoku.formats.batch import Batch
from fastsudoku.formats.results import Result, Values, Words
from fastsudoku.logic.rating import Rating
from fastsudoku.logic.scale import level_of
from fastsudoku.logic.steps import Step, steps_of
from fastsudoku.pipeline.jobs.rating import LogicJob


class ExplainJob(LogicJob):
    """A table gets a row for each step. Plain text gets a numbered list for each puzzle."""

    purpose = "explaining"
    rows_per_record = 200  # a step is a few times as long as a puzzle

    def __init__(self, as_table: bool) -> None:
        self.as_table = as_table

    def run(self, batch: Batch, stop: bytearray) -> Result:
        status = bytearray(batch.count)
        explanations: list[list[Step] | None] = []
        for index in range(batch.count):
            status[index], solver = self.start(batch, index, stop)
            explanations.append(None if solver is None else list(steps_of(solver)))
        if self.as_table:
            return _table(explanations, status)
        texts = [
            None if steps is None else ("\n" if batch.start + index else "") + _prose(steps)
            for index, steps in enumerate(explanations)
        ]
        return Result([Values("explanation", texts, str)], status=status)


def _prose(steps: list[Step]) -> str:
    if not steps:
        return "The grid is already full."
    hardest = max(steps, key=lambda step: step.score)
    has_guess = any(step.technique == "guess" for step in steps)
    rating = Rating(hardest.score, level_of(round(10 * hardest.score)), hardest.technique, has_guess)
    lines = [f"{number}. {step}" for number, step in enumerate(steps, 1)]
    return "\n".join([*lines, f"Solved. The score is {rating}."])


def _notes(candidates: Iterable[tuple[int, int, int]], sign: str) -> str:
    return " ".join(f"r{row + 1}c{column + 1}{sign}{digit}" for row, column, digit in candidates)


def _table(explanations: list[list[Step] | None], status: bytearray) -> Result:
    records: list[int] = []
    numbers: list[int | None] = []
    steps: list[Step | None] = []
    for record, explanation in enumerate(explanations):
        for number, step in enumerate(explanation or [None], 1):  # a puzzle without steps keeps its place
            records.append(record)
            numbers.append(None if step is None else number)
            steps.append(step)
    columns = [
        Values("step", numbers, int),
        Values("technique", [step and step.technique for step in steps], str),
        Values("score", [step and step.score for step in steps], float),
        Values("placements", [step and _notes(step.placements, "=") for step in steps], str),
        Values("eliminations", [step and _notes(step.eliminations, "<>") for step in steps], str),
        Values("explanation", [step and str(step) for step in steps], str),
    ]
    words = Words("status", bytes(status[record] for record in records))
    return Result([*columns, words], shown=["explanation"], status=status, rows=records)
