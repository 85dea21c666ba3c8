"""Makes the puzzles in benchmarks/corpora from a fixed seed: `python -m benchmarks.make_corpora`."""

from __future__ import annotations

import numpy as np

import fastsudoku
from benchmarks.corpus import OWN_CORPORA, Puzzles, write_corpus
from fastsudoku._native.engine import guesses_to_prove

SEED = 1
PLAIN_SIZE = 1000
FAMILIES = 50  # each climbs from its own minimal puzzle, so that the hard ones are not all alike
FAMILY_SIZE = 4
GENERATIONS = 200
MUTANTS = 200_000  # per generation; few have exactly one solution
DISGUISES = 6


def hardness(puzzles: Puzzles, random: np.random.Generator) -> np.ndarray:
    """Returns the fewest guesses over several symmetries, so that bad luck does not count as hardness.

    Guesses are counted in the kernel's fixed order, so the corpus never changes. The order that proves
    uniqueness takes about a fifth as many on it, so test_kernel.py times puzzles that are hard in both.
    """
    seeds = random.integers(2**32, size=DISGUISES).tolist()
    return np.min([guesses_to_prove(fastsudoku.shuffle_many(puzzles, seed=seed)) for seed in seeds], axis=0)


def mutants_of(parents: Puzzles, random: np.random.Generator) -> tuple[Puzzles, np.ndarray]:
    """Returns copies of the parents with one or two givens removed and added, and each copy's parent."""
    givens_first, clues = np.argsort(parents == 0, axis=1, kind="stable"), (parents > 0).sum(axis=1)
    origins = random.integers(len(parents), size=MUTANTS)
    mutants = parents[origins]
    for share in (1, 0.5):
        rows = np.flatnonzero(random.random(MUTANTS) < share)
        mutants[rows, givens_first[origins[rows], random.integers(clues[origins[rows]])]] = 0
    for share in (1, 0.5):
        rows = np.flatnonzero(random.random(MUTANTS) < share)
        mutants[rows, random.integers(81, size=len(rows))] = random.integers(1, 10, size=len(rows))
    proper = fastsudoku.count_many(mutants, 2) == 1
    return mutants[proper], origins[proper]


def climb(puzzles: Puzzles, random: np.random.Generator) -> Puzzles:
    """Local search: each generation keeps the hardest few of each family and its mutants."""
    families = np.arange(len(puzzles))
    for generation in range(GENERATIONS):
        mutants, origins = mutants_of(puzzles, random)
        pool, kin = np.concatenate([puzzles, mutants]), np.concatenate([families, families[origins]])
        distinct = fastsudoku.first_of_each(pool)
        pool, kin = pool[distinct], kin[distinct]
        scores = hardness(pool, random)
        ranked = np.argsort(-scores, kind="stable")
        best = np.concatenate([ranked[kin[ranked] == family][:FAMILY_SIZE] for family in range(FAMILIES)])
        puzzles, families = pool[best], kin[best]
        print(f"generation {generation + 1}: {scores[best].mean():.1f} guesses", end="\r")
    print()
    return puzzles


def main() -> None:
    easy = fastsudoku.generate_many(PLAIN_SIZE, "easy", clues=36, seed=SEED).puzzles
    minimal = fastsudoku.generate_many(PLAIN_SIZE, seed=SEED).puzzles
    write_corpus(OWN_CORPORA / "easy.txt", easy)
    write_corpus(OWN_CORPORA / "minimal.txt", minimal)
    write_corpus(OWN_CORPORA / "hard.txt", climb(minimal[:FAMILIES], np.random.default_rng(SEED)))


if __name__ == "__main__":
    main()
