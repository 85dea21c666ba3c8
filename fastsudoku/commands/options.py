"""The table of options that commands share, and the parsing of a command's arguments."""

from __future__ import annotations

import re
from functools import partial
from types import ModuleType, SimpleNamespace

from fastsudoku.errors import OptionError
from fastsudoku.formats.table import input_names, output_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


class Option:
    """One option or positional argument. It is plain data, so that declaring it does not import argparse.

    Args:
        usage: The flags and then any name for the value, such as "-o --output" or "--limit N". A positional
            argument has its name in place of the flags.
        help: Its line in the help.
        convert: Turns the text into a value: `int`, `float`, or a function that raises `OptionError` for
            bad text. `bool` makes the option a switch, which takes no value.
        since: The release that added it. An ambiguous abbreviation means the oldest option that fits.
        is_exclusive: Whether it may not be given together with the command's other exclusive options.
        has_negative: Whether it is a switch that `--no-NAME` turns off.
        **settings: Further keywords for argparse's `add_argument`.
    """

    def __init__(
        self,
        usage: str,
        help: str,
        convert: Callable[[str], object] | None = None,
        *,
        since: tuple[int, int] = (0, 2),
        is_exclusive: bool = False,
        has_negative: bool = False,
        **settings: Any,
    ) -> None:
        self.flags, self.help, self.convert, self.settings = usage.split(), help, convert, settings
        self.since, self.is_exclusive, self.has_negative = since, is_exclusive, has_negative
        if len(self.flags) > 1 and not self.flags[-1].startswith("-"):
            self.settings["metavar"] = self.flags.pop()
        self.name = settings.get("dest", self.flags[-1].lstrip("-").replace("-", "_"))
        self.default = settings.get("default", False if convert is bool else None)


class Arguments(SimpleNamespace):
    """The values of a command's options. A shared option that the command omits reads as its default."""

    def __getattr__(self, name: str) -> Any:
        for option in shared_options():
            if option.name == name:
                return option.default
        raise AttributeError(name)

    def replace(self, **changes: object) -> Arguments:
        return Arguments(**vars(self) | changes)


def _box(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\(?(\d+)\s*[x×X,]\s*(\d+)\)?", text)
    if match is None:
        raise OptionError(f"{text!r} is not ROWSxCOLUMNS, such as 2x3")
    return int(match[1]), int(match[2])


def _seed(text: str) -> int | str:
    try:
        return int(text)
    except ValueError:
        return text


def seed_option(help: str, default: int | None = None) -> Option:
    return Option("--seed", f"text or a whole number: {help}", _seed, default=default)


def format_option(formats: Sequence[str] = output_names(), usual: str = "as the input") -> Option:
    help = f"{', '.join(formats)} (default: {usual})"
    return Option("--to FORMAT", help, choices=formats)


BOX = Option("--box RxC", "a box's rows and columns, such as 2x6", _box)
BACKEND = Option("--backend", "default: the fastest one installed", choices=("cython", "numba", "python"))

# Every command has these, unless its OMITS names a flag or a group. The "reading" options are the fields of
# `ReadOptions`.
SHARED = {
    "input": [
        Option(
            "input INPUT",
            "a file, a puzzle typed out, or - for standard input (the default)",
            nargs="?",
            default="-",
        ),
    ],
    "reading": [
        Option("--column", "a table's puzzle column, by name or by number from 1"),
        BOX,
        Option("--symbols", "the digits in order, such as 0123456789ABCDEF"),
        Option("--rules", "rules to add to every puzzle: names such as diagonal,anti-knight, or a JSON list"),
        Option("--ignore-rules", "pass over the keys and columns that state rules", bool, since=(0, 3)),
        Option(
            "--from FORMAT",
            f"{', '.join(input_names())} (default: detected)",
            since=(0, 3),
            dest="from_format",
        ),
        Option("--sheet", "a workbook's sheet, by name or by number from 1", since=(0, 3)),
        Option("--delimiter", "the character between a table's fields, or tab", since=(0, 3)),
        Option("--encoding", "the input's text encoding, such as cp1251", since=(0, 3)),
    ],
    "writing": [
        Option("-o --output", "the file to write; its extension chooses the format"),
        format_option(),
    ],
    "limits": [Option("--timeout SECONDS", "give up on a puzzle after this long", float)],
    "running": [
        Option("--threads N", "how many to use (default: one per CPU)", int),
        Option("--progress", "show a progress bar (default: on a terminal)", has_negative=True),
        Option("--scheduler ADDRESS", "run on this Dask cluster, and write a folder of part files"),
    ],
}


def shared_options() -> list[Option]:
    return [option for group in SHARED.values() for option in group]


def recorded(arguments: Arguments) -> dict[str, object]:
    """Returns the arguments that a cluster's folder records, so that it refuses to resume with others.

    Those left out change no result, or else the pipeline records them itself, as it does for Python calls.
    """
    left_out = [BACKEND, *SHARED["input"], *SHARED["reading"], *SHARED["writing"], *SHARED["running"]]
    names = {option.name for option in left_out}
    return {name: value for name, value in vars(arguments).items() if name not in names}


def options_of(command: ModuleType) -> dict[str, Option]:
    """Returns a command's options by name: the shared ones that it does not omit, and then its own."""
    omitted = set(getattr(command, "OMITS", ()))
    shared = [
        option
        for group, rows in SHARED.items()
        for option in rows
        if omitted.isdisjoint([group, *option.flags])
    ]
    return {option.name: option for option in [*shared, *getattr(command, "OPTIONS", ())]}


def parse(name: str, command: ModuleType, words: list[str]) -> Arguments:
    """Parses the words after a command's name. Like argparse, raises SystemExit for -h or a usage error."""
    options = options_of(command)
    is_input_alone = len(words) <= 1 and all(word == "-" or word[:1] != "-" for word in words)
    if is_input_alone and "input" in options and not any("required" in o.settings for o in options.values()):
        # Importing argparse and building a parser would be a fifth of the start-up time.
        values = {option.name: option.default for option in options.values()}
        return Arguments(command=name, **values | {"input": words[0] if words else "-"})
    return Arguments(command=name, **_parse_words(name, command.__doc__, [*options.values()], words))


def _parse_words(name: str, about: str | None, options: list[Option], words: list[str]) -> dict[str, object]:
    """Returns the value of each option, by its name."""
    from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, HelpFormatter

    def converted(convert: Callable[[str], object], text: str) -> object:
        try:
            return convert(text)
        except OptionError as error:
            raise ArgumentTypeError(str(error)) from None  # argparse shows the message of this type only

    formatter = partial(HelpFormatter, width=100)  # asking the terminal would import shutil on every run
    parser = ArgumentParser(f"fastsudoku {name}", description=about, formatter_class=formatter)
    exclusive = parser.add_mutually_exclusive_group() if any(o.is_exclusive for o in options) else parser
    releases = {"--help": (0, 2)}
    for option in options:
        settings: dict[str, Any] = {"help": option.help, **option.settings}
        if option.has_negative or option.convert is bool:
            settings["action"] = BooleanOptionalAction if option.has_negative else "store_true"
        elif convert := option.convert:
            settings["type"] = convert if convert in (int, float) else partial(converted, convert)
        action = (exclusive if option.is_exclusive else parser).add_argument(*option.flags, **settings)
        releases |= dict.fromkeys(action.option_strings, option.since)
    end = words.index("--") if "--" in words else len(words)
    words = [_unabbreviated(word, releases) for word in words[:end]] + words[end:]
    # `parse_args` would not accept a second file that comes after an option.
    has_two_files = sum(not option.flags[0].startswith("-") for option in options) > 1
    parse = parser.parse_intermixed_args if has_two_files and "--" not in words else parser.parse_args
    return vars(parse(words))


def _unabbreviated(word: str, releases: dict[str, tuple[int, int]]) -> str:
    """Expands an abbreviated flag to the oldest flag that fits, so that a new option breaks no script."""
    start, equals, value = word.partition("=")
    if not start.startswith("--") or start in releases:
        return word
    fitting = {flag: since for flag, since in releases.items() if flag.startswith(start)}
    oldest = [flag for flag, since in fitting.items() if since == min(fitting.values())]
    return oldest[0] + equals + value if len(oldest) == 1 else word
