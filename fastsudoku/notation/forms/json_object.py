"""Reads the fields of another tool's JSON and checks their types, since a link can hold anything."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any, NoReturn, TypeVar

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.notation.symbols import DIGITS_THEN_LETTERS
from fastsudoku.rules.rule import Cell, shown

_CELL = re.compile(r"R(\d\d?)C(\d\d?)", re.IGNORECASE | re.ASCII)
_NUMBER = re.compile(r"\d{1,6}", re.ASCII)
_Object = TypeVar("_Object", bound="JsonObject")
MAX_NUMBER = 999_999


class JsonObject:
    """One object in the JSON. `place` names it in errors."""

    def __init__(self, fields: object, place: str, side: int) -> None:
        self.place, self.side = place, side
        if not isinstance(fields, Mapping):
            self.refuse(f"expected an object, not {shown(fields)}")
        self.fields: Mapping[str, Any] = fields

    def refuse(self, reason: str) -> NoReturn:
        raise MalformedPuzzleError(f"{self.place}: {reason}")

    def allow_only(self, keys: set[str]) -> None:
        if unknown := [shown(key) for key in self.fields if key not in keys]:
            self.refuse(f"unknown key {', '.join(unknown[:5])}, which may be a rule")

    def entries(self: _Object, key: str) -> Iterator[_Object]:
        for number, fields in enumerate(self.items(key), 1):
            yield type(self)(fields, f"{self.place}: {key} {number}", self.side)

    def items(self, key: str) -> list[Any]:
        value = self.fields.get(key)
        if value is not None and not isinstance(value, list):
            self.refuse(f"{key} must be a list, not {shown(value)}")
        return value or []

    def flag(self, key: str) -> bool:
        value = self.fields.get(key)
        if value not in (None, True, False):
            self.refuse(f"{key} must be true or false, not {shown(value)}")
        return bool(value)

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        if isinstance(value, list | dict):
            self.refuse(f"{key} must be text, not {shown(value)}")
        return "" if value is None else str(value).strip()

    def number(self, key: str = "value") -> int | None:
        """Returns a field as a whole number, or None if it is blank."""
        text = self.text(key)
        if text and not _NUMBER.fullmatch(text):
            self.refuse(f"{key} must be a whole number, not {shown(text)}")
        return int(text) if text else None

    def digits(self, key: str) -> list[int]:
        for digit in self.items(key):
            if type(digit) is not int or not 1 <= digit <= self.side:
                self.refuse(f"{key} has {shown(digit)}, which is not a digit from 1 to {self.side}")
        return self.items(key)

    def given(self) -> str:
        """Returns a cell's given, or '.'. A value that is not flagged as given is a player's entry."""
        digit = self.number() if self.flag("given") else None
        if digit is not None and not 1 <= digit <= self.side:
            self.refuse(f"{digit} is not a digit from 1 to {self.side}")
        return "." if digit is None else DIGITS_THEN_LETTERS[digit - 1]

    def cell(self, *, margin: int = 0) -> Cell:
        return self._cell(self.fields.get("cell"), margin)

    def cells(self, key: str = "cells") -> list[Cell]:
        return [self._cell(name) for name in self.items(key)]

    def lines(self, key: str = "lines") -> list[list[Cell]]:
        if not all(isinstance(line, list) for line in self.items(key)):
            self.refuse(f"{key} must be a list of lists of cells")
        return [[self._cell(name) for name in line] for line in self.items(key)]

    def _cell(self, name: object, margin: int = 0) -> Cell:
        match = _CELL.fullmatch(name) if isinstance(name, str) else None
        if match is None:
            self.refuse(f"{shown(name)} is not a cell, such as 'R1C1'")
        cell = int(match[1]) - 1, int(match[2]) - 1
        if min(cell) < -margin or max(cell) >= self.side + margin:
            self.refuse(f"{name} is outside the {self.side}×{self.side} grid")
        return cell
