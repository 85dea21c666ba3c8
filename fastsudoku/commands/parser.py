"""Parses a command's options with argparse."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, HelpFormatter
from collections.abc import Callable
from functools import partial

from fastsudoku.errors import OptionError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fastsudoku.commands.options import Option


def parse_words(name: str, about: str | None, options: list[Option], words: list[str]) -> dict[str, object]:
    """Returns the value of each option, by its name."""
    formatter = partial(HelpFormatter, width=100)  # asking the terminal would import shutil on every run
    parser = ArgumentParser(f"fastsudoku {name}", description=about, formatter_class=formatter)
    exclusive = parser.add_mutually_exclusive_group() if any(o.is_exclusive for o in options) else parser
    releases = {"--help": (0, 2)}
    for option in options:
        settings = option.settings.copy()
        if option.convert:
            settings["type"] = partial(_convert, option.convert)
        if option.has_negative:
            settings["action"] = BooleanOptionalAction
        action = (exclusive if option.is_exclusive else parser).add_argument(
            *option.flags, help=option.help, **settings
        )
        releases |= dict.fromkeys(action.option_strings, option.since)
    end = words.index("--") if "--" in words else len(words)
    words = [_unabbreviated(word, releases) for word in words[:end]] + words[end:]
    # `parse_args` would not accept a second file that comes after an option.
    has_two_files = sum(not option.flags[0].startswith("-") for option in options) > 1
    parse = parser.parse_intermixed_args if has_two_files and "--" not in words else parser.parse_args
    return vars(parse(words))


def _convert(convert: Callable[[str], object], text: str) -> object:
    try:
        return convert(text)
    except OptionError as error:
        raise ArgumentTypeError(str(error)) from None  # argparse shows the message of this type only


def _unabbreviated(word: str, releases: dict[str, tuple[int, int]]) -> str:
    """Expands an abbreviated flag to the oldest flag that fits, so that a new option breaks no script."""
    start, equals, value = word.partition("=")
    if not start.startswith("--") or start in releases:
        return word
    fitting = {flag: since for flag, since in releases.items() if flag.startswith(start)}
    oldest = [flag for flag, since in fitting.items() if since == min(fitting.values())]
    return oldest[0] + equals + value if len(oldest) == 1 else word
