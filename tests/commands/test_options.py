"""The table of shared options, and what `main` leaves alone in the calling process."""

import gc
import os
import re
import signal
import sys
import tracemalloc
import warnings
from importlib import import_module
from types import ModuleType

import pytest

from fastsudoku import cli
from fastsudoku.commands import common, options
from fastsudoku.commands.options import Option, options_of, parse, shared_options
from fastsudoku.pipeline import Job
from tests.support import EASY

FLAGS_OF_RELEASE_0_2 = """
solve: column box symbols rules output to threads progress no-progress scheduler all pick limit backend
    timeout
count: column box symbols rules output to threads progress no-progress scheduler limit backend timeout
rate: column box symbols output to threads progress no-progress scheduler details up-to timeout
explain: column box symbols output to threads progress no-progress scheduler techniques states
hint: column box symbols output to threads progress no-progress scheduler techniques states
trace: column box symbols rules output to threads progress no-progress scheduler method compare max-steps
    max-frontier
generate: difficulty technique clues symmetry pattern variant ramp box seed start timeout output to threads
    progress no-progress scheduler
minimize: column box symbols rules output to threads progress no-progress scheduler seed timeout
print: column box symbols output title heading paper gutter per-page large-print first-number answers
    no-answers cover contents no-contents font pick timeout
convert: column box symbols rules output to threads progress no-progress scheduler
dedup: column box symbols output to threads progress no-progress by against
split: column box symbols rules into seed by to threads progress no-progress scheduler
shuffle: column box symbols output to threads progress no-progress scheduler copies seed start solutions
canonical: column box symbols output to threads progress no-progress scheduler
verify: column box symbols rules output to threads progress no-progress scheduler answers extract scores by
"""
RELEASED = {name: flags.split() for name, flags in re.findall(r"(\w+):(.*(?:\n .*)*)", FLAGS_OF_RELEASE_0_2)}


def module_of(name):
    return import_module(f"fastsudoku.commands.{name}")


def help_of(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([name, "-h"])
    return capsys.readouterr().out


def test_a_new_command_gets_every_shared_option_without_naming_it(monkeypatch, tmp_path, capsys):
    command = ModuleType("copy", "Copy the puzzles.")
    command.run = lambda arguments: common.conclude(common.run_job(Job(), arguments))
    monkeypatch.setitem(sys.modules, "fastsudoku.commands.copy", command)
    monkeypatch.setattr(cli, "COMMANDS", [*cli.COMMANDS, "copy"])
    text = help_of("copy", capsys)
    assert all(flag in text for option in shared_options() for flag in option.flags if flag != "input")

    source, target = tmp_path / "in.csv", tmp_path / "out"
    source.write_text(f"a,b\n{'.' * 16},AB{'.' * 14}\n")
    reading = ["--column", "b", "--box", "2x2", "--symbols", "ABCD", "--rules", "diagonal"]
    assert (
        cli.main(["copy", str(source), *reading, "-o", str(target), "--to", "jsonl", "--threads", "2"]) == 0
    )
    assert all(part in target.read_text() for part in ('"AB..', "diagonal"))


def test_a_new_reading_option_is_one_row(monkeypatch):
    monkeypatch.setitem(options.SHARED, "reading", [*options.SHARED["reading"], Option("--sheet", "a sheet")])
    without = [name for name in cli.COMMANDS if "sheet" not in options_of(module_of(name))]
    assert without == ["generate", "info"]
    assert parse("solve", module_of("solve"), [EASY]).sheet is None
    assert parse("solve", module_of("solve"), [EASY, "--sheet", "2"]).sheet == "2"


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_omits_names_only_shared_options(name):
    known = {*options.SHARED, *(flag for option in shared_options() for flag in option.flags)}
    assert set(getattr(module_of(name), "OMITS", ())) <= known


@pytest.mark.parametrize("name", ["solve", "count", "rate", "dedup", "shuffle", "verify", "trace", "hint"])
def test_an_input_alone_gets_the_parsers_defaults(name):
    assert parse(name, module_of(name), [EASY]) == parse(name, module_of(name), ["--", EASY])


@pytest.mark.parametrize("name", RELEASED)
def test_released_abbreviations_keep_their_meaning(name, monkeypatch):
    """If this fails after you add an option, give the option a `since`."""
    later = [
        Option(flag, "", since=(9, 9)) for flag in ("--shelf", "--deluxe", "--extent", "--inner", "--font-x")
    ]
    monkeypatch.setitem(options.SHARED, "later", later)
    seen = []
    for method in ("parse_args", "parse_intermixed_args"):
        monkeypatch.setattr(f"argparse.ArgumentParser.{method}", lambda _, words: seen.append(words) or Job())
    flags = [f"--{flag}" for flag in [*RELEASED[name], "help"]]
    starts = {flag[:end]: flag for flag in flags for end in range(3, len(flag) + 1)}
    worked = {s: flag for s, flag in starts.items() if sum(other.startswith(s) for other in flags) == 1}
    parse(name, module_of(name), [*worked, *(f"{start}=1" for start in worked)])
    assert seen == [[*worked.values(), *(f"{flag}=1" for flag in worked.values())]]


def test_an_ambiguous_abbreviation_is_refused(capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["solve", EASY, "--t", "1"])
    assert "ambiguous" in capsys.readouterr().err


def process_state():
    files = [(os.fstat(descriptor).st_dev, os.fstat(descriptor).st_ino) for descriptor in (1, 2)]
    handlers = [signal.getsignal(number) for number in signal.Signals]
    return (
        files,
        handlers,
        warnings.formatwarning,
        gc.get_threshold(),
        dict(os.environ),
        tracemalloc.is_tracing(),
    )


def test_main_leaves_the_calling_process_alone(capfd, monkeypatch):
    monkeypatch.setattr(sys, "stdout", sys.__stdout__)
    monkeypatch.setattr(warnings, "formatwarning", lambda *_, **__: "ours")
    tracemalloc.start()
    try:
        before = process_state()
        assert cli.main(["absent.txt"]) == 2
        assert cli.main(["trace", EASY, "--compare", "--max-steps", "5"]) == 0
        assert process_state() == before
    finally:
        tracemalloc.stop()
