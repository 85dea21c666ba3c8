"""Reads and writes f-puzzles links. Also unpacks SudokuPad's that carry the same data, and SudokuMaker's."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.notation.forms import GRID, MAX_CHARACTERS, is_sudokumaker
from fastsudoku.notation.forms.fpuzzles.reader import read_fpuzzles
from fastsudoku.notation.forms.fpuzzles.writer import write_fpuzzles
from fastsudoku.notation.forms.lz_string import compress, decompress
from fastsudoku.notation.json_text import decode_json

if TYPE_CHECKING:
    from collections.abc import Callable

    from fastsudoku.puzzle import Puzzle

_REPAIR_BUDGET = 200_000  # the most characters to unpack while trying to restore lost slashes

_PAYLOAD_START = re.compile(
    r"[?&]load=|maker\.app/\?puzzle=|[?&]puzzle=(?=N4Ig)|(?:^|[/=])fpuz(?:zles)?(?=N4|%)|^(?=N4Ig)"
)
_PAYLOAD = re.compile(r"[A-Za-z0-9+/ -]*")
_GRID = re.compile(GRID)


def read(text: str) -> Puzzle | dict[str, Any] | None:
    """Reads a link. Returns None if the link is only a note of the source, beside a classic puzzle."""
    payload = find_payload(text, _PAYLOAD_START)
    if payload is None:
        return None
    data = decode_json(unpack(payload))
    if not isinstance(data, dict):
        raise MalformedPuzzleError("the link holds no f-puzzles object")
    return data if is_sudokumaker(data) else read_fpuzzles(data)


def write_link(puzzle: Puzzle) -> str:
    """Writes a link. Raises OptionError for a rule that f-puzzles cannot hold."""
    packed = compress(json.dumps(write_fpuzzles(puzzle), separators=(",", ":")))
    return f"https://f-puzzles.com/?load={packed}"


def find_payload(text: str, prefix: re.Pattern[str]) -> str | None:
    """Returns what follows `prefix` in a link, or None if the link is only a note of the source."""
    start = prefix.search(text)
    if start is None:
        _refuse_other_links(text)
        return None
    if _GRID.search(text, 0, start.start()):
        return None
    payload = text[start.end() :]
    if prefix.search(payload, 1):
        raise MalformedPuzzleError("the text has more than one link, and each is a puzzle of its own")
    return payload


def _refuse_other_links(text: str) -> None:
    """Says why a link without f-puzzles data cannot be read. Returns if the text is not just a link."""
    if len(text.split()) > 1 or "/" not in text:
        return
    if "penpa" in text[:500]:
        raise MalformedPuzzleError(
            "this link holds only a drawing, with its rules in prose: "
            "use an f-puzzles link, or state the rules in the JSON form"
        )
    if not _GRID.search(text):
        raise MalformedPuzzleError(
            "this is a short link, whose puzzle is on a server, and fastsudoku never uses the network: "
            "open it in a browser and export the full f-puzzles link, which has ?load= or /fpuzzles in it"
        )


def unpack(payload: str, to_json: Callable[[str], str] = str) -> str:
    """Returns the JSON text in a link's payload, undoing the usual damage from mail and servers."""
    unwrapped = "".join(line.strip() for line in unquote(payload).splitlines())
    packed = _PAYLOAD.match(unwrapped)[0]  # type: ignore[index]  # it matches the empty string too
    # URL decoding may have turned '+' into a space, and lz-string's URL alphabet has '-' for '/'.
    attempts = [(packed.replace(" ", "+").replace("-", "/"), 0)]
    budget = _REPAIR_BUDGET
    while attempts and budget > 0:
        packed, sound_up_to = attempts.pop(0)
        text, used = decompress(packed, MAX_CHARACTERS)
        if text is not None and _is_json(text := to_json(text)):
            return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
        # Servers collapse '//' in a path, and unpacking fails soon after. Try doubling the last slashes.
        slashes = [at for at in range(sound_up_to, used) if packed[at] == "/"]
        attempts += [(packed[:at] + "/" + packed[at:], at + 2) for at in reversed(slashes[-3:])]
        budget -= used + len(packed) // 20 + len(text or "") // 20 + 1
    raise MalformedPuzzleError("the link is damaged or cut short: it does not unpack to a puzzle")


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
