"""The variants that can be generated, by name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from fastsudoku.errors import OptionError

VariantName: TypeAlias = Literal[
    "diagonal",
    "windoku",
    "anti-knight",
    "anti-king",
    "non-consecutive",
    "jigsaw",
    "killer",
    "thermo",
    "arrow",
    "kropki",
    "xv",
    "sandwich",
    "little-killer",
]
VARIANTS: tuple[str, ...] = get_args(VariantName)
WHOLE_GRID = VARIANTS[:5]  # rules that a solution must meet from the start; the rest are read off a solution
# Under these, two digits that are not among the givens could trade places.
BLIND_TO_VALUES = frozenset(["diagonal", "windoku", "anti-knight", "anti-king", "jigsaw"])


def read_variants(variant: str | Iterable[str] | None) -> tuple[str, ...]:
    """From a name, names with commas between, or a list of them. Their order does not matter."""
    if variant is None:
        return ()
    if isinstance(variant, str):
        variant = [name.strip() for name in variant.split(",")]
    names = list(variant) if isinstance(variant, Iterable) else [variant]
    for name in names:
        if name not in VARIANTS:
            raise OptionError(f"variant must be among {', '.join(map(repr, VARIANTS))}, not {name!r}")
    return tuple(name for name in VARIANTS if name in names)
