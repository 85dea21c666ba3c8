"""The classic techniques, with their names and their scores in tenths."""

# Ruff takes the dicts in the enum for mutable class attributes, but they are members.
# ruff: noqa: RUF012

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum

from fastsudoku.logic.scale import HIGHEST_SCORE

# Every score that a puzzle can have. A full grid scores 0.
SCORES = (
    *(0, 10, 12, 15, 17, 19, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38, 40, 42, 44),
    *range(45, 55),
    *range(56, 63),
    *range(65, HIGHEST_SCORE + 1),
)


def _chain_scores(lowest: int) -> range:
    """Returns the scores of a kind of chain: the longer the chain, the higher its score."""
    return range(lowest, HIGHEST_SCORE + 1)


class Technique(IntEnum):
    """The techniques, numbered from 0 in the order of `FsTechnique` in csrc/logic/classic/logic.h.

    Each row gives a name, and the scores that a rating can report for it. A family, such as the fish, gives
    the name of each member by its score.
    """

    names: str | dict[int, str]
    scores: Sequence[int]

    def __new__(cls, names: str | dict[int, str], scores: Sequence[int] = ()) -> Technique:
        member = int.__new__(cls, len(cls.__members__))
        member._value_, member.names, member.scores = int(member), names, scores
        return member

    FULL_HOUSE = "full house", [10]
    HIDDEN_SINGLE = "hidden single", [12, 15]
    NAKED_SINGLE = "naked single", [23]
    DIRECT_INTERSECTION = {17: "direct pointing", 19: "direct claiming"}
    INTERSECTION = {26: "pointing", 28: "claiming"}
    DIRECT_HIDDEN_SET = {20: "direct hidden pair", 25: "direct hidden triple"}
    HIDDEN_SET = {34: "hidden pair", 40: "hidden triple", 54: "hidden quad"}
    NAKED_SET = {30: "naked pair", 36: "naked triple", 50: "naked quad"}
    FISH = {32: "X-wing", 38: "swordfish", 52: "jellyfish"}
    XY_WING = "XY-wing", [42]
    XYZ_WING = "XYZ-wing", [44]
    UNIQUE_RECTANGLE = "unique rectangle", range(45, 49)
    UNIQUE_LOOP = "unique loop", range(46, 54)
    BUG = "bivalue universal grave", range(56, 62)
    ALIGNED_PAIR = "aligned pair exclusion", [62]
    X_CYCLE = "X-cycle", _chain_scores(65)
    Y_CYCLE = "Y-cycle", _chain_scores(65)
    CYCLE = "bidirectional cycle", _chain_scores(70)
    X_CHAIN = "X-chain", _chain_scores(66)
    CHAIN = "forcing chain", _chain_scores(70)
    ALIGNED_TRIPLET = "aligned triplet exclusion", [75]
    NISHIO = "Nishio forcing chain", _chain_scores(75)
    CELL_FORCING = "cell forcing chain", _chain_scores(80)
    REGION_FORCING = "region forcing chain", _chain_scores(80)
    DYNAMIC_FORCING = "dynamic forcing chain", _chain_scores(85)
    DYNAMIC_PLUS = "dynamic-plus forcing chain", _chain_scores(90)
    NESTED_FORCING = "nested forcing chain", _chain_scores(95)
    GUESS = "guess"
    # The players' patterns, which Explainer lacks.
    SKYSCRAPER = "skyscraper"
    KITE = "two-string kite"
    FINNED_X_WING = "finned X-wing"
    EMPTY_RECTANGLE = "empty rectangle"
    REMOTE_PAIR = "remote pair"
    W_WING = "W-wing"
    HIDDEN_RECTANGLE = "hidden rectangle"
    COLOURING = "simple colouring"
    FINNED_SWORDFISH = "finned swordfish"
    FINNED_JELLYFISH = "finned jellyfish"
    XY_CHAIN = "XY-chain"
    SUE_DE_COQ = "Sue de Coq"
    ALS_XZ = "ALS-XZ"
    ALS_XY_WING = "ALS-XY-wing"


_NAMES = [technique.names for technique in Technique]


def scores_by_name() -> dict[str, tuple[int, ...]]:
    """Maps the name of each technique on Explainer's scale to the scores that it can have."""
    plain = {str(technique.names): tuple(technique.scores) for technique in Technique if technique.scores}
    families = [names for names in _NAMES if isinstance(names, dict)]
    return plain | {name: (score,) for names in families for score, name in names.items()}


def techniques_by_name() -> dict[str, int]:
    return {
        name: technique
        for technique, names in enumerate(_NAMES)
        for name in ([names] if isinstance(names, str) else names.values())
    }


def technique_name(technique: int, score: int) -> str:
    name = _NAMES[technique]
    return name if isinstance(name, str) else name[score]
