"""Rewrites the tables of rules in variants.md from the classes: `python docs/rule_tables.py`."""

import inspect
import json
import re
from pathlib import Path

from fastsudoku import rules
from fastsudoku.rules.dots import EdgeRule
from fastsudoku.rules.lines import LineRule
from fastsudoku.rules.outside import OutsideRule

PAGE = Path(__file__).with_name("variants.md")
TABLES = re.compile(r"(?<=of the classes\. -->\n).*(?=<!-- End of the tables)", re.DOTALL)

WHOLE_GRID, ANY_CELLS = "The whole grid", "Any cells"
FAMILIES = {
    EdgeRule: "Two orthogonal neighbours",
    LineRule: "A line of cells, in order",
    OutsideRule: "A whole row or column, starting beside its clue",
}


def heading_of(cls):
    is_local = {"cells", "groups", "alternatives"} & set(inspect.signature(cls).parameters)
    other = ANY_CELLS if is_local else WHOLE_GRID
    return next((heading for base, heading in FAMILIES.items() if issubclass(cls, base)), other)


def as_shown(default):
    return json.dumps(default) if isinstance(default, tuple) else default


def row_of(cls):
    fields = [
        f"`{name}`" if field.default is field.empty else f"`{name}={as_shown(field.default)}`"
        for name, field in inspect.signature(cls).parameters.items()
    ]
    meaning = re.split(r"^(?:Args|Example):", inspect.getdoc(cls), flags=re.MULTILINE)[0]
    return f"| `{cls.type}` | {', '.join(fields)} | {' '.join(meaning.split())} |\n"


def updated_page():
    tables = {heading: [] for heading in (WHOLE_GRID, ANY_CELLS, *FAMILIES.values())}
    for name in rules.__all__:
        if (cls := getattr(rules, name)) is not rules.Rule:
            tables[heading_of(cls)].append(row_of(cls))
    text = "".join(
        f"\n### {heading}\n\n| type | fields | meaning |\n|---|---|---|\n{''.join(rows)}"
        for heading, rows in tables.items()
    )
    before, after = TABLES.split(PAGE.read_text(encoding="utf-8"))
    return f"{before}{text}\n{after}"


if __name__ == "__main__":
    PAGE.write_text(updated_page(), encoding="utf-8")
