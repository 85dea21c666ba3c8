"""The examples of the README and docs/: `pycon` blocks as doctests, and `console` blocks in a shell.

Each page runs from top to bottom, in a folder of its own that holds a copy of examples/.
A command must exit with 0, unless `echo $?` follows it and shows another status.
"""

import doctest
import itertools
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(pycon|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
SHOW_STATUS = "echo $?"
PRELUDE = f'set -o pipefail; fastsudoku() {{ {shlex.quote(sys.executable)} -m fastsudoku "$@"; }}'

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def check_console(block):
    commands = COMMAND.findall(block)
    for (command, expected), (following, shown) in itertools.pairwise([*commands, ("", "")]):
        if command == SHOW_STATUS:
            continue
        done = subprocess.run(
            ["bash", "-c", f"{PRELUDE}\n{command}"],
            env={**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
        )
        if not doctest.OutputChecker().check_output(expected, done.stdout, doctest.ELLIPSIS):
            pytest.fail(f"$ {command}\nexpected:\n{expected}got:\n{done.stdout}", pytrace=False)
        status = int(shown) if following == SHOW_STATUS else 0
        if done.returncode != status:
            pytest.fail(f"$ {command}\nexited with {done.returncode}, not {status}", pytrace=False)


def check_pycon(block, names):
    examples = doctest.DocTestParser().get_doctest(block, names, "block", None, 0)
    report = []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    if runner.run(examples, out=report.append, clear_globs=False).failed:
        pytest.fail("".join(report), pytrace=False)
    names.update(examples.globs)


@each_page
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if kind == "console":
            check_console(block)
        else:
            check_pycon(block, names)


def test_an_unexpected_exit_status_is_caught():
    check_console("$ false\n$ echo $?\n1\n")
    for block in ("$ false\n", "$ false | cat\n", "$ true\n$ echo $?\n1\n"):
        with pytest.raises(pytest.fail.Exception, match="exited with"):
            check_console(block)


@each_page
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
