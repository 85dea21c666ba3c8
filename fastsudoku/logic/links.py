"""The type of `Step.links`. Pickled steps name this module, so `Link` must stay here."""

from typing import NamedTuple

Candidate = tuple[int, int, int]  # the row and the column, counted from 0, and the digit


class Link(NamedTuple):
    """One inference of a chain.

    A strong link says that the source is false, so the target is true. A weak link says that the source is
    true, so the target is false.
    """

    source: Candidate
    target: Candidate
    strong: bool
