"""Times a hint at every position of some games: python -m benchmarks.hints"""

from pathlib import Path
from statistics import median
from time import perf_counter

from fastsudoku import Game


def main() -> None:
    puzzles = (Path(__file__).parent / "corpora" / "minimal.txt").read_text().split()[:60]
    for techniques in ("explainer", "all"):
        hints, wholes = [], []
        for puzzle in puzzles:
            game = Game(puzzle)
            while not game.is_solved:
                entries, marks = game.entries, game.marks
                start = perf_counter()
                game = Game(puzzle, entries, marks)
                made = perf_counter()
                step = game.hint(techniques=techniques)
                end = perf_counter()
                hints.append(end - made)
                wholes.append(end - start)
                assert step is not None
                game = game.apply(step)
        print(f"{techniques}: median {1e3 * median(hints):.3f} ms; {1e3 * median(wholes):.3f} ms with Game()")


if __name__ == "__main__":
    main()
