"""The command line. Each command is a module with `add_arguments(parser)` and `run(arguments) -> int`."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Sequence
from types import ModuleType, SimpleNamespace

from fastsudoku import __version__
from fastsudoku.errors import OptionError, SudokuError

# By purpose. A command's module is imported only when it is used.
_GROUPS = {
    "solving": {
        "solve": "solve each puzzle (the default)",
        "count": "count each puzzle's solutions",
    },
    "understanding": {
        "rate": "score each puzzle's difficulty",
        "explain": "solve each puzzle step by step, as a person does",
        "hint": "give the next step of a puzzle or a saved game",
        "trace": "show a textbook search, step by step",
    },
    "making": {
        "generate": "make new puzzles",
        "minimize": "remove clues until none can go",
        "print": "make a PDF booklet, or an SVG picture",
    },
    "data sets": {
        "convert": "rewrite puzzles in another format",
        "dedup": "drop puzzles that are equivalent to earlier ones",
        "split": "deal puzzles out to several files, with equivalent ones together",
        "shuffle": "disguise each puzzle by a random symmetry",
        "canonical": "write each grid's minlex form",
        "verify": "judge and score answers",
    },
    "this install": {"info": "show the version, the back end and what is missing"},
}
COMMANDS = [name for group in _GROUPS.values() for name in group]
ALL_WELL, SOME_FAILED, COULD_NOT_RUN, INTERRUPTED = 0, 1, 2, 130

_HELP = """\
usage: fastsudoku [COMMAND] INPUT [-o OUTPUT] [--to FORMAT] [options]

INPUT is a file of puzzles in almost any layout, - for standard input, or a puzzle typed out.

{commands}

examples:
  fastsudoku puzzle.txt
  fastsudoku solve puzzles.csv.gz -o solved.parquet
  fastsudoku count puzzles.txt --limit 2

`fastsudoku COMMAND -h` lists a command's options, and `fastsudoku --version` gives the version.
Exit status: 0 all went well, 1 some puzzle had no answer, 2 could not run, 130 interrupted.
"""


def main(argv: Sequence[str] | None = None) -> int:
    if argv is not None:
        return _run(list(argv))
    # The process is ours. Collecting garbage while modules load, and again at exit, finds none.
    gc.set_threshold(50_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or importing NumPy starts threads that spin
    status = _run(sys.argv[1:])
    if status == INTERRUPTED and os.name == "posix":
        import signal

        # A shell stops its loop only if the command died of the signal.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    gc.freeze()
    return status


def _run(words: list[str]) -> int:
    try:
        status = _dispatch(words)
        if sys.stdout is not None:
            sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        _drop_unwritten_output()
        return INTERRUPTED
    except BrokenPipeError:
        _drop_unwritten_output()
        return ALL_WELL
    except OSError as error:
        _drop_unwritten_output()
        say(f"fastsudoku: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}")
    except MemoryError:
        say("fastsudoku: out of memory")
    except (SudokuError, ValueError) as error:
        say(f"fastsudoku: {error}")
    return COULD_NOT_RUN


def printable(text: str) -> str:
    """Text from a file is never allowed to steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def say(message: str) -> None:
    """A line on standard error."""
    if sys.stderr is None:
        return
    try:
        print(printable(message), file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # nobody listens, but the results are still wanted


def _drop_unwritten_output() -> None:
    """Or Python would try again as it exits, and complain or wait."""
    if sys.stdout is not None and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _dispatch(words: list[str]) -> int:
    is_bare = not words and (sys.stdin is None or sys.stdin.isatty())
    if words[:1] in (["-V"], ["--version"]):
        print(f"fastsudoku {__version__}")
        return ALL_WELL
    if is_bare or words[:1] in (["-h"], ["--help"]) or words == ["help"]:
        commands = "\n\n".join(
            "\n".join([f"{purpose}:", *(f"  {name:11}{summary}" for name, summary in group.items())])
            for purpose, group in _GROUPS.items()
        )
        print(_HELP.format(commands=commands), end="", file=sys.stderr if is_bare else sys.stdout)
        return COULD_NOT_RUN if is_bare else ALL_WELL
    if words and words[0].isalpha() and len(words[0]) < 12 and words[0] not in COMMANDS:
        _refuse_unknown_command(words[0], has_input=len(words) > 1 and not _is_option(words[1]))
    name = words.pop(0) if words and words[0] in COMMANDS else "solve"
    module = "printing" if name == "print" else name  # a submodule of that name would hide the built-in
    command = __import__(f"{__name__}.{module}", fromlist=["run"])
    _show_warnings_plainly()
    # A typed puzzle whose first blank is a dash would pass for an option.
    words = [f" {word}" if _is_dashed_puzzle(word) else word for word in words]
    if name == "solve" and len(words) <= 1 and all(word == "-" or word[:1] != "-" for word in words):
        arguments: object = SimpleNamespace(
            input=words[0] if words else "-", **dict.fromkeys(command.OPTIONS.split())
        )
    else:
        arguments = _parse(name, command, words)
    status: int = command.run(arguments)
    return status


def _is_dashed_puzzle(word: str) -> bool:
    return len(word) > 15 and word[0] == "-" and not any(map(str.islower, word[1:4].replace("x", "")))


def _parse(name: str, command: ModuleType, words: list[str]) -> object:
    import argparse

    def formatter(prog: str) -> argparse.HelpFormatter:
        return argparse.HelpFormatter(prog, width=100)  # asking the terminal imports shutil, on every run

    parser = argparse.ArgumentParser(
        f"fastsudoku {name}", description=command.__doc__, formatter_class=formatter
    )
    command.add_arguments(parser)
    # With two optional files, plain parsing would take the first option for the end of them.
    parse = parser.parse_intermixed_args if name == "verify" and "--" not in words else parser.parse_args
    arguments = parse(words, argparse.Namespace(command=name))
    if getattr(arguments, "scheduler", None) is not None:
        from fastsudoku.cli.cluster import prepare

        prepare(arguments)
    return arguments


def _is_option(word: str) -> bool:
    return word.startswith("-") and word != "-" and not _is_dashed_puzzle(word)


def _refuse_unknown_command(word: str, has_input: bool) -> None:
    if not os.path.lexists(word):
        from difflib import get_close_matches

        for close in get_close_matches(word, COMMANDS, 1):
            raise OptionError(f"{word!r} is neither a command nor a file: did you mean {close!r}?")
        if has_input:
            raise OptionError(f"{word!r} is not a command: choose from {', '.join(COMMANDS)}")


def _show_warnings_plainly() -> None:
    import warnings

    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
