"""Seeded puzzles of any size, for tests and benchmarks."""

from fastsudoku._native.engine import count_and_smallest
from tests.support import is_solution


def marks_of(geometry, cells):
    return [1 << digit - 1 if digit else (1 << geometry.side) - 1 for digit in cells]


def obeys(geometry, marks, grid):
    allowed = all(digits >> digit - 1 & 1 for digits, digit in zip(marks, grid, strict=True))
    return allowed and is_solution(bytes(geometry.cell_count), grid, geometry.box)


def shuffled(geometry, cells, random):
    """The grid with its digits, rows and columns moved by a random symmetry."""
    side = geometry.side

    def order(group):
        groups = random.sample(range(side // group), side // group)
        return [group * first + i for first in groups for i in random.sample(range(group), group)]

    rows, columns = map(order, geometry.box)
    digits = [0, *random.sample(range(1, side + 1), side)]
    return bytes(digits[cells[row * side + column]] for row in rows for column in columns)


def thinned(cells, share, random):
    """The grid with only this share of its cells kept."""
    kept = set(random.sample(range(len(cells)), round(share * len(cells))))
    return bytes(digit if cell in kept else 0 for cell, digit in enumerate(cells))


def full_grid(geometry, random):
    # Completing a few scattered cells of a regular grid gives one without its pattern.
    cells = bytes(geometry.cell_count)
    for share in (0, 0.2):
        marks = marks_of(geometry, thinned(cells, share, random))
        cells = shuffled(geometry, count_and_smallest(geometry, marks, 1, "backtracking")[1], random)
    return cells


def minimal_puzzle(geometry, random, backend):
    """A puzzle with one solution, and no given to spare."""
    solution = full_grid(geometry, random)
    cells = bytearray(solution)
    for cell in random.sample(range(geometry.cell_count), geometry.cell_count):
        cells[cell] = 0
        marks = marks_of(geometry, cells)
        marks[cell] ^= 1 << solution[cell] - 1
        if backend.find(geometry, marks, 1, 0, float("inf"), None)[0]:
            cells[cell] = solution[cell]
    return bytes(cells)


def pencilmarks(geometry, share, random):
    """Marks that allow a full grid, and this share of the other candidates."""
    return [
        sum(1 << other for other in range(geometry.side) if other == digit - 1 or random.random() < share)
        for digit in full_grid(geometry, random)
    ]
