"""The jobs of `explain` and `hint`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from fastsudoku.errors import OptionError
from fastsudoku.formats.batch import FileBatch
from fastsudoku.formats.results import Result, Values, Words
from fastsudoku.logic.rating import Rating
from fastsudoku.logic.scale import level_of
from fastsudoku.logic.steps import Step
from fastsudoku.pipeline.jobs.rating import LogicJob
from fastsudoku.pipeline.jobs.states import state_columns

FULL = "The grid is already full."


class ExplainJob(LogicJob):
    """A table gets a row for each step. Plain text gets a numbered list for each puzzle."""

    purpose = "explaining"
    rows_per_record = 200  # a step is a few times as long as a puzzle
    most_steps: int | None = None

    def __init__(self, as_table: bool, has_states: bool = False, patterns: bool = False) -> None:
        if has_states and not as_table:
            raise OptionError("--states adds columns to a table: write --to jsonl, parquet or csv")
        self.as_table, self.has_states, self.patterns = as_table, has_states, patterns

    def run(self, batch: FileBatch, stop: bytearray) -> Result:
        status = bytearray(batch.count)
        explanations: list[list[Step] | None] = []
        for index in range(batch.count):
            status[index], solver = self.start(batch, index, stop)
            explanations.append(None if solver is None else list(islice(solver.steps(), self.most_steps)))
        if self.as_table:
            return _table(batch, explanations, status, self.has_states)
        texts = [
            None if steps is None else self.prose(steps, batch.start + index)
            for index, steps in enumerate(explanations)
        ]
        return Result([Values("explanation", texts, str)], status=status)

    def prose(self, steps: list[Step], record: int) -> str:
        return "\n" * (record > 0) + numbered(steps, is_scored=not self.patterns)


class HintJob(ExplainJob):
    """A line, or a row, for each puzzle."""

    purpose = "giving hints"
    rows_per_record = 4
    most_steps = 1

    def prose(self, steps: list[Step], record: int) -> str:
        return steps[0].text if steps else FULL


def numbered(steps: list[Step], is_scored: bool) -> str:
    """A score belongs only to Explainer's own path from the givens."""
    if not steps:
        return FULL
    hardest = max(steps, key=lambda step: step.score)
    has_guess = any(step.technique == "guess" for step in steps)
    rating = Rating(hardest.score, level_of(round(10 * hardest.score)), hardest.technique, has_guess)
    lines = [f"{number}. {step}" for number, step in enumerate(steps, 1)]
    return "\n".join([*lines, f"Solved. The score is {rating}." if is_scored else "Solved."])


def _notes(candidates: Iterable[tuple[int, int, int]], sign: str) -> str:
    return " ".join(f"r{row + 1}c{column + 1}{sign}{digit}" for row, column, digit in candidates)


def _table(
    batch: FileBatch, explanations: list[list[Step] | None], status: bytearray, has_states: bool
) -> Result:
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
    if has_states:
        states = [
            (step.grid, step.candidates, batch.others.get(record, batch).notation) if step else None
            for record, step in zip(records, steps, strict=True)
        ]
        columns += state_columns(states)
    words = Words("status", bytes(status[record] for record in records))
    return Result([*columns, words], shown=["explanation"], status=status, rows=records)
