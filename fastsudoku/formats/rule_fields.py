"""Reads the rules that are stored apart from a record's givens: in other fields, or on the command line."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from typing import Any

from fastsudoku.errors import MalformedPuzzleError
from fastsudoku.formats.batch import Fault, FileBatch, PuzzleOrFault
from fastsudoku.formats.fields import FieldReader
from fastsudoku.notation.dicts import is_result_key
from fastsudoku.notation.forms import is_foreign, read_form, states_rules
from fastsudoku.puzzle import Puzzle

_FORM = ("size", "box", "symbols", "regions", "rules")


def read_object(
    field_reader: FieldReader, row: Mapping[str, Any], key: str, data_keys: Collection[str] = ()
) -> PuzzleOrFault:
    """Reads a JSON object for which `states_rules` is true. `key` is the file's name for the givens."""
    form = {name: value for name, value in row.items() if not is_result_key(name, value)}
    for name in {*data_keys} - {key, *_FORM}:
        form.pop(name, None)
    if key in form and "givens" not in form and not is_foreign(form):
        form["givens"] = form.pop(key)
    try:
        return read_form(form, field_reader.box, field_reader.symbols)
    except MalformedPuzzleError as error:
        return Fault(str(error))


def as_form(puzzle: Puzzle, row: Mapping[str, Any], key: str) -> dict[str, Any]:
    """Returns the puzzle's JSON form, with the other fields of its record under "metadata"."""
    form = puzzle.to_dict()
    rest = (
        {}
        if is_foreign(row)
        else {k: v for k, v in row.items() if k not in (key, *_FORM) and v not in ("", form.get(k))}
    )
    kept = {name: rest.pop(name) for name in list(rest) if is_result_key(name, rest[name])}
    return form | kept | ({"metadata": rest} if rest else {})


def read_rule_columns(batch: FileBatch) -> None:
    """Adds to each puzzle the rules in its row, in a table whose columns are the keys of the JSON form."""
    names = [name.strip().lower() for name in batch.dialect.names]
    columns = {name: batch.values(names.index(name)) for name in _FORM if name in names}
    key = "givens" if names[batch.dialect.column] == "givens" else "puzzle"
    for index, givens in enumerate(batch.values(batch.dialect.column)):
        try:
            row = {name: _decoded(name, values[index]) for name, values in columns.items()} | {key: givens}
        except (ValueError, RecursionError):
            batch.replace(index, Fault("the row's rules, regions or size are not valid JSON"))
        else:
            if states_rules(row):
                batch.replace(index, read_object(batch.dialect.field_reader, row, key))


def _decoded(name: str, value: object) -> object:
    """Converts a table's field to the value that the JSON form would have.

    CSV holds a list or a number as text. Parquet gives each rule the keys of all the others, set to null.
    """
    if isinstance(value, str):
        value = value.strip()
        value = (
            json.loads(value) if value.startswith(("[", "{")) or (value and name == "size") else value or None
        )
    if isinstance(value, list):
        return [
            {k: v for k, v in item.items() if v is not None} if isinstance(item, dict) else item
            for item in value
        ]
    return value


def add_shared_rules(batch: FileBatch) -> None:
    """Adds the rules that the user gave for the whole file to every puzzle of a batch."""
    from fastsudoku.notation.values import with_geometry
    from fastsudoku.rules.variant import with_rules

    rules = batch.dialect.rules
    for index, puzzle in list(batch.others.items()):
        try:
            geometry = with_rules(puzzle.geometry, rules)
        except MalformedPuzzleError as error:
            batch.replace(index, Fault(str(error)))
        else:
            batch.others[index] = with_geometry(puzzle, geometry)
    batch.geometry = with_rules(batch.geometry, rules)
