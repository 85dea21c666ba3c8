"""The table of options that commands share, and the parsing of a command's arguments."""

from __future__ import annotations

import re
from types import ModuleType, SimpleNamespace

from fastsudoku.errors import OptionError
from fastsudoku.formats.table import output_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any


class Option:
    """One option or positional argument. It is plain data, so that declaring it does not import argparse.

    Args:
        flags: Such as "--limit" or "-o --output", or the name of a positional argument.
        help: Its line in the help.
        convert: Turns the text into a value, or raises `OptionError`.
        since: The release that added it. An ambiguous abbreviation means the oldest option that fits.
        is_recorded: Whether a cluster's folder records the value, and refuses to resume with another.
        is_exclusive: Whether it may not be given together with the command's other exclusive options.
        has_negative: Whether it is a switch that `--no-NAME` turns off.
        **settings: Further keywords for argparse's `add_argument`.
    """

    def __init__(
        self,
        flags: str,
        help: str,
        convert: Callable[[str], object] | None = None,
        *,
        since: tuple[int, int] = (0, 2),
        is_recorded: bool = True,
        is_exclusive: bool = False,
        has_negative: bool = False,
        **settings: Any,
    ) -> None:
        self.flags, self.help, self.convert, self.settings = flags.split(), help, convert, settings
        self.since, self.is_recorded = since, is_recorded
        self.is_exclusive, self.has_negative = is_exclusive, has_negative
        self.name = settings.get("dest", self.flags[-1].lstrip("-").replace("-", "_"))
        self.default = settings.get("default", False if settings.get("action") == "store_true" else None)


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
    return Option("--to", help, choices=formats, metavar="FORMAT", is_recorded=False)


BOX = Option("--box", "a box's rows and columns, such as 2x6", _box, metavar="RxC", is_recorded=False)

# Every command has these, unless its OMITS names a flag or a group. The "reading" options are the fields of
# `ReadOptions`. An option is not recorded if it changes no result, or if the manifest records its effect.
SHARED = {
    "input": [
        Option(
            "input",
            "a file, a puzzle typed out, or - for standard input (the default)",
            nargs="?",
            default="-",
            metavar="INPUT",
            is_recorded=False,
        ),
    ],
    "reading": [
        Option("--column", "a table's puzzle column, by name or by number from 1", is_recorded=False),
        BOX,
        Option("--symbols", "the digits in order, such as 0123456789ABCDEF", is_recorded=False),
        Option(
            "--rules",
            "rules to add to every puzzle: names such as diagonal,anti-knight, or a JSON list",
            is_recorded=False,
        ),
    ],
    "writing": [
        Option("-o --output", "the file to write; its extension chooses the format", is_recorded=False),
        format_option(),
    ],
    "running": [
        Option("--timeout", "give up on a puzzle after this long", type=float, metavar="SECONDS"),
        Option(
            "--threads", "how many to use (default: one per CPU)", type=int, metavar="N", is_recorded=False
        ),
        Option(
            "--progress", "show a progress bar (default: on a terminal)", has_negative=True, is_recorded=False
        ),
        Option(
            "--scheduler",
            "run on this Dask cluster, and write a folder of part files",
            metavar="ADDRESS",
            is_recorded=False,
        ),
    ],
}


def shared_options() -> list[Option]:
    return [option for group in SHARED.values() for option in group]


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
    from fastsudoku.commands.parser import parse_words

    return Arguments(command=name, **parse_words(name, command.__doc__, [*options.values()], words))
