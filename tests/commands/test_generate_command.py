"""The files that `generate` reads."""

from pathlib import Path

from tests.commands.test_data_set_commands import run  # noqa: F401
from tests.support import EASY

# ruff: noqa: F811


def test_the_output_may_not_replace_the_pattern(run):
    pattern = "".join("." if cell == "0" else "x" for cell in EASY)
    Path("p.txt").write_text(pattern)
    status, _, errors = run("generate", "--pattern", "p.txt", "-o", "./p.txt")
    assert (status, Path("p.txt").read_text()) == (2, pattern)
    assert "is the input file" in errors
    from_file, typed = (run("generate", "--pattern", text, "--seed", 1) for text in ("p.txt", pattern))
    assert from_file == typed and from_file[0] == 0
