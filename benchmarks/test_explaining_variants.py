"""How many published variants are explained without a guess, as docs/rating-variants.md states."""

import json

import fastsudoku as fs
from tests.support import DATA, needs_data


def published():
    """Returns the variants that ISS solves in half a second, apart from two sets of hard killers."""
    paths = sorted((DATA / "variants").glob("*.jsonl"))
    texts = [path.read_text("utf-8") for path in paths if path.stem not in ("killer-extreme", "killer-tarek")]
    forms = [json.loads(line) for text in texts for line in text.splitlines()]
    return [
        fs.Puzzle.from_dict(form) for form in forms if form.get("iss_ms") is not None and form["iss_ms"] < 500
    ]


@needs_data
def test_share_without_a_guess(benchmark):
    puzzles = published()
    ratings = benchmark.pedantic(lambda: [fs.rate(puzzle, up_to=8.9) for puzzle in puzzles], rounds=1)
    explained = sum(not rating.is_lower_bound for rating in ratings)
    benchmark.extra_info.update(puzzles=len(puzzles), explained=explained)
    assert 4 * explained >= 3 * len(puzzles)
