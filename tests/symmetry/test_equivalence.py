"""De-duplicating at other sizes than 9×9."""

import random
from itertools import permutations, product

import numpy as np
import pytest

import fastsudoku as fs
from fastsudoku.cli import main


def orders(bands, height):
    within = list(product(permutations(range(height)), repeat=bands))
    return [
        [band * height + line for band in outer for line in inner[band]]
        for outer in permutations(range(bands))
        for inner in within
    ]


def least_image(grid):
    def relabelled(cells):
        names = {0: 0}
        return tuple(names.setdefault(digit, len(names)) for digit in cells)

    lines, squares = orders(2, 2), (grid.reshape(4, 4).tolist(), grid.reshape(4, 4).T.tolist())
    images = product(squares, lines, lines)
    return min(relabelled(square[r][c] for r in rows for c in columns) for square, rows, columns in images)


def test_small_grids_agree_with_trying_every_symmetry():
    rng = random.Random(1)
    solved = fs.generate_many(200, box=(2, 2), seed=1).solutions.reshape(-1, 16)
    grids = solved * [[rng.random() < share for _ in range(16)] for share in [0.15, 0.3, 0.9, 1] * 50]
    forms = list(map(least_image, grids))
    assert fs.first_of_each(grids).tolist() == [form not in forms[:at] for at, form in enumerate(forms)]
    assert fs.first_of_each(solved).sum() == 2


@pytest.mark.parametrize("box", [(2, 3), (3, 2), (4, 4)])
def test_disguises_of_the_most_regular_grids_are_found(box):
    (height, width), side = box, box[0] * box[1]
    rows, columns = np.indices((side, side))
    full = (rows % height * width + rows // height + columns) % side + 1
    grids = np.array([full, full * (full == 1), full * (rows == 0), full * (rows == columns), full * 0])
    both = np.concatenate([grids, fs.shuffle_many(grids, seed=1, box=box)])
    assert fs.first_of_each(both, box=box).tolist() == [True] * 5 + [False] * 5


def test_the_commands_take_other_sizes_but_not_other_boxes(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    puzzle = fs.generate(box=(3, 2), seed=1)
    sibling = fs.minimize(fs.solve(puzzle, box=(3, 2)), seed=1, box=(3, 2))
    lines = [puzzle, fs.shuffle(puzzle, seed=1, box=(3, 2)), sibling, fs.solve(puzzle, box=(3, 2))]
    (tmp_path / "in.txt").write_text("\n".join(lines))
    assert main(["dedup", "in.txt", "--box", "3x2"]) == 0
    assert capfd.readouterr().out.split() == [puzzle, *lines[2:]]
    assert main(["dedup", "in.txt", "--box", "3x2", "--by", "solution"]) == 0
    assert capfd.readouterr().out.split() == [puzzle]
    for words in (["dedup", "in.txt"], ["split", "in.txt", "--into", "a=0.5", "b=0.5"]):
        assert main(words) == 2
        assert "say --box 3x2" in capfd.readouterr().err


def test_pencilmarks_are_split_by_their_solutions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = []
    for solution in fs.to_lines(fs.generate_many(20, "easy", seed=1).solutions):
        cells = ({digit, "1"} for digit in solution)
        lines.append("".join(d if d in cell else "." for cell in cells for d in "123456789"))
    (tmp_path / "in.txt").write_text("\n".join(lines))
    assert main(["split", "in.txt", "--into", "a=0.5", "b=0.5"]) == 0
    assert 5 <= len((tmp_path / "a").read_text().split()) <= 15
