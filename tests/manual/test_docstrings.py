"""Every public name has a docstring that matches its signature, and an example that runs."""

import dataclasses
import doctest
import enum
import inspect
import re
import shutil

import pytest

import fastsudoku
from fastsudoku import distributed, rules
from tests.support import ROOT

SECTION = re.compile(r"^(Args|Attributes|Returns|Yields|Raises|Warns|Example):\n((?:(?: {4}.*)?\n?)*)", re.M)
ENTRY = re.compile(r"^ {4}\**([\w.]+): \S", re.M)
# Users get these from a call, and do not construct them, so they list attributes and not arguments.
RESULTS = {"Batch", "Estimate", "Event", "Generated", "Info", "Rating", "Scores", "Status", "Step", "Summary"}
# These are for the package's own use, though their names have no underscore.
PRIVATE = {"Puzzle.allowed", "Puzzle.write_line"}

NAMES = {
    f"{module.__name__}.{name}": value
    for module in (fastsudoku, rules, distributed)
    for name in module.__all__
    if not inspect.ismodule(value := getattr(module, name))
}
METHODS = {
    f"{path}.{name}": getattr(owner, name)
    for path, owner in NAMES.items()
    if inspect.isclass(owner) and not issubclass(owner, rules.Rule | enum.Enum)
    for name in vars(owner)
    if name[0] != "_"
    and inspect.isroutine(getattr(owner, name))
    and f"{owner.__name__}.{name}" not in PRIVATE
}
PUBLIC = NAMES | METHODS


def sections_of(value):
    return dict(SECTION.findall(inspect.cleandoc(value.__doc__ or "")))


def is_exception(value):
    return inspect.isclass(value) and issubclass(value, BaseException)


def faults_of(value):
    """What the docstring lacks, or has too much of."""
    sections = sections_of(value)
    if not re.match(r"\S.*[.?]$", (value.__doc__ or "").partition("\n")[0]):
        yield "the first line is not a sentence"
    if ">>> " not in sections.get("Example", ""):
        yield "there is no example"
    if value.__name__ in RESULTS:
        listed = ENTRY.findall(sections.get("Attributes", ""))
        fields = (
            [field.name for field in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
        )
        fields = fields or getattr(value, "_fields", None) or getattr(value, "__members__", [])
        if not listed or (missing := [name for name in fields if name[0] != "_" and name not in listed]):
            yield f"Attributes lacks {missing if listed else 'every field'}"
    elif not is_exception(value):
        signature = inspect.signature(value)
        parameters = sorted(name for name in signature.parameters if name != "self" and name[0] != "_")
        if parameters != (listed := sorted(ENTRY.findall(sections.get("Args", "")))):
            yield f"Args lists {listed}, but the parameters are {parameters}"
        has_result = not inspect.isclass(value) and signature.return_annotation not in (None, "None")
        if has_result and not {"Returns", "Yields"} & set(sections):
            yield "there is no Returns or Yields"
    for error in ENTRY.findall(sections.get("Raises", "") + sections.get("Warns", "")):
        if not (hasattr(fastsudoku, error) or error in __builtins__):
            yield f"users cannot import {error}"


@pytest.mark.parametrize("name", PUBLIC)
def test_the_docstring_matches_the_signature(name):
    assert list(faults_of(PUBLIC[name])) == []


def test_a_wrong_docstring_is_caught():
    def place(cell, digit) -> int:
        """Places a digit.

        Args:
            cell: The cell.
            value: The digit.

        Raises:
            WrongDigitError: If the digit is wrong.
        """

    assert list(faults_of(place)) == [
        "there is no example",
        "Args lists ['cell', 'value'], but the parameters are ['cell', 'digit']",
        "there is no Returns or Yields",
        "users cannot import WrongDigitError",
    ]


@pytest.mark.parametrize("name", ["fastsudoku", *PUBLIC])
def test_the_example_runs(name, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    text = inspect.cleandoc(PUBLIC.get(name, fastsudoku).__doc__ or "")
    report = []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    results = runner.run(doctest.DocTestParser().get_doctest(text, {}, name, None, 0), out=report.append)
    assert results.attempted and not results.failed, "".join(report)


def test_the_reference_lists_every_public_name():
    listed = re.findall(r"^ {3}~(fastsudoku[\w.]+)$", (ROOT / "docs" / "reference.md").read_text(), re.M)
    assert sorted(listed) == sorted(NAMES)
