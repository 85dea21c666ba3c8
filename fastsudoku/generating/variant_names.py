"""The names of the variants that can be generated."""

from __future__ import annotations

from collections.abc import Iterable

from fastsudoku.errors import OptionError

# The rules that a solution must obey from the start. The others are fitted to a finished solution.
WHOLE_GRID = ("diagonal", "windoku", "anti-knight", "anti-king", "non-consecutive")
VARIANTS = (*WHOLE_GRID, "jigsaw", "killer", "thermo", "arrow", "kropki", "xv", "sandwich", "little-killer")
# These treat all digits alike, so all digits but one must be given: two missing ones could swap.
BLIND_TO_VALUES = frozenset(["diagonal", "windoku", "anti-knight", "anti-king", "jigsaw"])


def read_variants(variant: str | Iterable[str] | None) -> tuple[str, ...]:
    """Reads a name, comma-separated names or a list of names. Returns them in the order of VARIANTS."""
    if variant is None:
        return ()
    if isinstance(variant, str):
        variant = [name.strip() for name in variant.split(",")]
    names = list(variant) if isinstance(variant, Iterable) else [variant]
    for name in names:
        if name not in VARIANTS:
            raise OptionError(f"variant must be among {', '.join(map(repr, VARIANTS))}, not {name!r}")
    return tuple(name for name in VARIANTS if name in names)
