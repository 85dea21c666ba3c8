"""The techniques for variants and other sizes. Their scores are set in csrc/logic/variants/solver.c."""

from enum import IntEnum, auto

MAX_SIDE = 16


class VariantTechnique(IntEnum):
    """The techniques, in the order of the C enum. They start at 128 to differ from the classic ones."""

    FULL_HOUSE = 128
    LAST_CELL = auto()
    HIDDEN_SINGLE = auto()
    NAKED_SINGLE = auto()
    RULE = auto()
    ONLY_COMBINATION = auto()
    COMBINATIONS = auto()
    SUM = auto()
    INNIES = auto()
    OUTIES = auto()
    POINTING = auto()
    CLAIMING = auto()
    CAGE_POINTING = auto()
    NAKED_SET = auto()
    HIDDEN_SET = auto()
    GUESS = auto()
    FISH = auto()
    XY_WING = auto()
    CONTRADICTION = auto()
    NO_CANDIDATE = auto()
    NO_PLACE = auto()
    BROKEN_RULE = auto()


_SET_SIZES = {30: "pair", 34: "pair", 36: "triple", 40: "triple", 44: "quad", 48: "quad"}
_PATTERNS = {50: "X-wing", 51: "swordfish", 52: "XY-wing"}


def variant_technique_name(technique: int, score: int) -> str:
    if technique in (VariantTechnique.FISH, VariantTechnique.XY_WING):
        return _PATTERNS[score]
    name = VariantTechnique(technique).name.lower().replace("_", " ")
    return name.replace("set", _SET_SIZES[score]) if name.endswith(" set") else name
