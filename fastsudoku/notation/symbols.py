"""How digits are written: 1-9 then letters, hex, letters alone, numbers, or the user's own symbols."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from functools import cache

from fastsudoku.errors import MalformedPuzzleError, OptionError, WrongTypeError
from fastsudoku.geometry import SIDES, Geometry, geometry_of_box

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fastsudoku.rules import Rule

BLANKS = "0._*xX-?"
WIDE_BLANKS = ("-1", *(blank * 2 for blank in BLANKS))  # where cells are separated
DIGITS_THEN_LETTERS = "123456789ABCDEFGHIJKLMNOP"
_HEX = "0123456789ABCDEF"
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY"
_RESERVED = ",;:|!+/[]{}()\"'#"  # these separate cells, draw borders or start comments
# The types of rule that hold however the digits are renamed, and those that hold if all are one less.
_RULES_OF_EQUALITY = (
    "diagonal", "windoku", "disjoint-groups", "anti-knight", "anti-king", "all-different", "clone",
    "palindrome", "same-digits",
)  # fmt: skip
_RULES_OF_DIFFERENCE = (
    "thermo", "slow-thermo", "between", "greater-than", "skyscraper", "renban", "nabner", "whisper",
    "lockout", "kropki-white", "non-consecutive",
)  # fmt: skip


class Notation:
    """A way to write a grid: `symbols[d - 1]` is the text of digit d, and `separator` goes between cells."""

    def __init__(self, symbols: Sequence[str], separator: str = "") -> None:
        self.symbols = tuple(symbols)
        self.separator = separator
        self.blank = next(blank for blank in ".0_*-xX?" if blank not in self.symbols)
        self.texts = (self.blank, *self.symbols)  # by digit
        self.digits = dict.fromkeys(("", "-1", *BLANKS), 0)  # by text
        if separator:
            self.digits |= dict.fromkeys(WIDE_BLANKS, 0)
            self.digits |= {f"{digit:0{width}}": digit for digit in range(1, 10) for width in (1, 2)}
        self.digits |= {symbol: digit for digit, symbol in enumerate(self.symbols, 1)}
        self.digits = {text: digit for text, digit in self.digits.items() if digit <= len(self.symbols)}
        joined = "".join(self.texts)
        # For bytes.translate, where a cell is one ASCII character.
        self.table = joined.encode().ljust(256, b"?") if joined.isascii() and not separator else None

    def __repr__(self) -> str:
        return f"Notation({self.symbols!r}, {self.separator!r})"

    def __reduce__(self) -> tuple[object, tuple[tuple[str, ...], str]]:
        return _notation, (self.symbols, self.separator)

    def write_line(self, cells: bytes | bytearray) -> str:
        if self.table:
            return cells.translate(self.table).decode()
        return self.separator.join([self.texts[digit] for digit in cells])

    def describe(self) -> str:
        """Says what a cell may hold, in words that follow "is not" in a message."""
        joined = "".join(self.symbols)
        if self.separator:
            return f"a number 1-{len(self.symbols)} or a blank"
        if joined in DIGITS_THEN_LETTERS[:9] and joined[0] == "1":
            return f"a digit 1-{joined[-1]} or a blank"
        return f"one of {joined} or a blank"


@cache
def _notation(symbols: tuple[str, ...], separator: str) -> Notation:
    return Notation(symbols, separator)


def characters(symbols: str) -> Notation:
    return _notation(tuple(symbols), "")


def numbers(side: int, separator: str = " ", width: int = 1) -> Notation:
    return _notation(tuple(f"{digit:0{width}}" for digit in range(1, side + 1)), separator)


def default_notation(geometry: Geometry, symbols: str | None = None) -> Notation:
    """Returns the notation for a grid that did not come as text: `symbols`, or 1-9 and then letters."""
    if symbols is None:
        return characters(DIGITS_THEN_LETTERS[: geometry.side])
    check_symbols(symbols, (*SIDES, geometry.side))  # a variant's side may be prime
    if len(symbols) != geometry.side:
        side = geometry.side
        raise MalformedPuzzleError(f"the puzzle is {side}×{side}, but symbols has {len(symbols)} digits")
    return characters(symbols)


def stated_side(box: tuple[int, int] | None, symbols: str | None) -> int | None:
    """Returns the size that the user's keywords imply, if any."""
    check_symbols(symbols)
    side = None if box is None else geometry_of_box(box).side
    return side or (len(symbols) if symbols else None)


def check_symbols(symbols: object, sides: Sequence[int] = SIDES) -> None:
    if symbols is None:
        return
    if not isinstance(symbols, str):
        raise WrongTypeError(f"symbols must be a string of the digits in order, not {symbols!r}")
    if len(symbols) not in sides:
        usual = ", ".join(map(str, SIDES))
        raise OptionError(f"symbols has {len(symbols)} characters, but a grid's side is one of {usual}")
    for symbol in symbols:
        if symbols.count(symbol) > 1:
            raise OptionError(f"symbols has {symbol!r} twice")
        if symbol in _RESERVED or symbol.isspace() or not symbol.isprintable() or "─" <= symbol <= "╿":
            raise OptionError(f"symbols cannot include {symbol!r}, which separates cells or draws borders")
    if all(blank in symbols for blank in BLANKS):
        raise OptionError("symbols leaves no character for a blank")


def read_tokens(
    tokens: Sequence[str], geometry: Geometry, symbols: str | None = None, usual: Notation | None = None
) -> tuple[bytes, Notation]:
    """Converts a string for each cell to digits. `usual` is the notation of a file's other puzzles."""
    if len(tokens) != geometry.cell_count:
        raise MalformedPuzzleError(f"{len(tokens)} cells, expected {geometry.cell_count}")
    if symbols is not None or geometry.side <= 9:
        notation = default_notation(geometry, symbols)
    elif usual is not None and len(usual.symbols) == geometry.side and _fits(tokens, usual):
        notation = usual
    else:
        notation = _recognise(tokens, geometry)
    try:
        return bytes(map(notation.digits.__getitem__, tokens)), notation
    except KeyError as error:
        token = error.args[0]
        place = geometry.cell_name(list(tokens).index(token))
        shown = token if len(token) <= 12 else token[:12] + "..."
        shown += "!" * (token in ("#NUM", "#REF", "#VALUE", "#NULL", "#ERROR"))  # it was taken for a box line
        has_other_digits = geometry.side > 9 or not any(map(notation.digits.get, tokens))
        hint = " (name other digits with --symbols)" if symbols is None and has_other_digits else ""
        raise MalformedPuzzleError(f"{place}: {shown!r} is not {notation.describe()}{hint}") from None


def _fits(tokens: Sequence[str], notation: Notation) -> bool:
    seen = set(tokens)
    if not seen <= notation.digits.keys():
        return False
    # Among 1-G puzzles, one with zeros but no G may be hex; among hex ones, many zeros are blanks.
    return "0" not in seen or len(notation.symbols) != 16 or bool(notation.separator)


def _recognise(tokens: Sequence[str], geometry: Geometry) -> Notation:
    """Works out the notation of a grid larger than 9×9 from the symbols that it uses."""
    side = geometry.side
    givens = {token for token in set(tokens) if token.strip(BLANKS) and token != "-1"}
    letters = {token for token in givens if token.isalpha()}
    if any(len(token) > 1 and not token.isalpha() for token in givens):
        padded = any(token[0] == "0" for token in givens)
        return numbers(side, width=2 if padded else 1)
    if letters and letters == givens:
        symbols = _LETTERS[:side]
    elif side == 16 and letters and not letters & {"G", "g"} and _is_hex(tokens, givens):
        symbols = _HEX
    else:
        symbols = DIGITS_THEN_LETTERS[:side]
    first_letter = next((token for token in tokens if token in letters), "")
    return characters(symbols.lower() if first_letter.islower() else symbols)


def _is_hex(tokens: Sequence[str], givens: set[str]) -> bool:
    """Whether a 16×16 grid that has no G is written 0-F."""
    zeros = sum(token == "0" for token in tokens)
    blanks = sum(token not in givens for token in tokens) - zeros
    if zeros > 16 and not blanks:
        return False
    if zeros == 0 and len(givens) < 15:
        return False  # several digits are missing, so the solver is free to name them
    if zeros == 16 or (0 < zeros < 16 and blanks):
        return True
    reason = "0 may be a digit or a blank" if zeros else "the sixteenth digit may be 0 or G"
    raise MalformedPuzzleError(
        f"{reason}: say which with --symbols {_HEX} or --symbols {DIGITS_THEN_LETTERS[:16]} "
        "(symbols= in Python)"
    )


def warn_of_digit_symbols(symbols: str | None, rules: Iterable[Rule]) -> None:
    """Warns if a rule depends on digits' values, and `symbols` gives a digit another value than its own."""
    if not symbols or all(int(s) == place for place, s in enumerate(symbols, 1) if s.isdecimal()):
        return
    unaffected = _RULES_OF_EQUALITY + (_RULES_OF_DIFFERENCE if symbols in _HEX else ())
    if any(rule.type not in unaffected for rule in rules):
        message = f"rules count the symbols {symbols} as 1 to {len(symbols)}, not as the digits they show"
        warnings.warn(message, stacklevel=1)  # from one place, so that a batch warns once
