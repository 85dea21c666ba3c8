"""Decodes a puzzle's JSON without losing any of it."""

from __future__ import annotations

import json
from typing import Any

from fastsudoku.errors import MalformedPuzzleError, OptionError


def decode_json(text: str) -> Any:
    """Refuses a repeated key, where `json.loads` would drop all but the last."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise OptionError(f"it has the key {key[:40]!r} twice")
            found[key] = value
        return found

    try:
        return json.loads(text, object_pairs_hook=unique)
    except RecursionError:
        raise MalformedPuzzleError("the puzzle's JSON is nested too deeply") from None
    except ValueError as error:
        raise MalformedPuzzleError(f"the puzzle's JSON is damaged: {error}") from None
