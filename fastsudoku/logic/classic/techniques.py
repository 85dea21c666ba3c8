"""The classic techniques, with their names and their scores in tenths."""

from enum import IntEnum, auto

from fastsudoku.logic.scale import HIGHEST_SCORE

# Every score that a puzzle can have. A full grid scores 0.
SCORES = (
    *(0, 10, 12, 15, 17, 19, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38, 40, 42, 44),
    *range(45, 55),
    *range(56, 63),
    *range(65, HIGHEST_SCORE + 1),
)


class Technique(IntEnum):
    """The techniques, numbered as `FsTechnique` in csrc/logic/classic/logic.h."""

    FULL_HOUSE = 0
    HIDDEN_SINGLE = auto()
    NAKED_SINGLE = auto()
    DIRECT_INTERSECTION = auto()
    INTERSECTION = auto()
    DIRECT_HIDDEN_SET = auto()
    HIDDEN_SET = auto()
    NAKED_SET = auto()
    FISH = auto()
    XY_WING = auto()
    XYZ_WING = auto()
    UNIQUE_RECTANGLE = auto()
    UNIQUE_LOOP = auto()
    BUG = auto()
    ALIGNED_PAIR = auto()
    X_CYCLE = auto()
    Y_CYCLE = auto()
    CYCLE = auto()
    X_CHAIN = auto()
    CHAIN = auto()
    ALIGNED_TRIPLET = auto()
    NISHIO = auto()
    CELL_FORCING = auto()
    REGION_FORCING = auto()
    DYNAMIC_FORCING = auto()
    DYNAMIC_PLUS = auto()
    NESTED_FORCING = auto()
    GUESS = auto()
    SKYSCRAPER = auto()
    KITE = auto()
    FINNED_X_WING = auto()
    EMPTY_RECTANGLE = auto()
    REMOTE_PAIR = auto()
    W_WING = auto()
    HIDDEN_RECTANGLE = auto()
    COLOURING = auto()
    FINNED_SWORDFISH = auto()
    FINNED_JELLYFISH = auto()
    XY_CHAIN = auto()
    SUE_DE_COQ = auto()
    ALS_XZ = auto()
    ALS_XY_WING = auto()


# Some techniques are families, such as the fish. The score then says which member is meant.
_NAMES: dict[int, str | dict[int, str]] = {
    Technique.FULL_HOUSE: "full house",
    Technique.HIDDEN_SINGLE: "hidden single",
    Technique.NAKED_SINGLE: "naked single",
    Technique.DIRECT_INTERSECTION: {17: "direct pointing", 19: "direct claiming"},
    Technique.INTERSECTION: {26: "pointing", 28: "claiming"},
    Technique.DIRECT_HIDDEN_SET: {20: "direct hidden pair", 25: "direct hidden triple"},
    Technique.HIDDEN_SET: {34: "hidden pair", 40: "hidden triple", 54: "hidden quad"},
    Technique.NAKED_SET: {30: "naked pair", 36: "naked triple", 50: "naked quad"},
    Technique.FISH: {32: "X-wing", 38: "swordfish", 52: "jellyfish"},
    Technique.XY_WING: "XY-wing",
    Technique.XYZ_WING: "XYZ-wing",
    Technique.UNIQUE_RECTANGLE: "unique rectangle",
    Technique.UNIQUE_LOOP: "unique loop",
    Technique.BUG: "bivalue universal grave",
    Technique.ALIGNED_PAIR: "aligned pair exclusion",
    Technique.X_CYCLE: "X-cycle",
    Technique.Y_CYCLE: "Y-cycle",
    Technique.CYCLE: "bidirectional cycle",
    Technique.X_CHAIN: "X-chain",
    Technique.CHAIN: "forcing chain",
    Technique.ALIGNED_TRIPLET: "aligned triplet exclusion",
    Technique.NISHIO: "Nishio forcing chain",
    Technique.CELL_FORCING: "cell forcing chain",
    Technique.REGION_FORCING: "region forcing chain",
    Technique.DYNAMIC_FORCING: "dynamic forcing chain",
    Technique.DYNAMIC_PLUS: "dynamic-plus forcing chain",
    Technique.NESTED_FORCING: "nested forcing chain",
    Technique.GUESS: "guess",
    Technique.SKYSCRAPER: "skyscraper",
    Technique.KITE: "two-string kite",
    Technique.FINNED_X_WING: "finned X-wing",
    Technique.EMPTY_RECTANGLE: "empty rectangle",
    Technique.REMOTE_PAIR: "remote pair",
    Technique.W_WING: "W-wing",
    Technique.HIDDEN_RECTANGLE: "hidden rectangle",
    Technique.COLOURING: "simple colouring",
    Technique.FINNED_SWORDFISH: "finned swordfish",
    Technique.FINNED_JELLYFISH: "finned jellyfish",
    Technique.XY_CHAIN: "XY-chain",
    Technique.SUE_DE_COQ: "Sue de Coq",
    Technique.ALS_XZ: "ALS-XZ",
    Technique.ALS_XY_WING: "ALS-XY-wing",
}


# The scores of the techniques that are neither families nor chains.
_SCORES = {
    Technique.FULL_HOUSE: (10,),
    Technique.HIDDEN_SINGLE: (12, 15),
    Technique.NAKED_SINGLE: (23,),
    Technique.XY_WING: (42,),
    Technique.XYZ_WING: (44,),
    Technique.UNIQUE_RECTANGLE: (45, 46, 47, 48),
    Technique.UNIQUE_LOOP: tuple(range(46, 54)),
    Technique.BUG: tuple(range(56, 62)),
    Technique.ALIGNED_PAIR: (62,),
    Technique.ALIGNED_TRIPLET: (75,),
}
# The lowest score of each kind of chain. Longer chains score more.
_CHAIN_BASES = {
    Technique.X_CYCLE: 65,
    Technique.Y_CYCLE: 65,
    Technique.X_CHAIN: 66,
    Technique.CYCLE: 70,
    Technique.CHAIN: 70,
    Technique.NISHIO: 75,
    Technique.CELL_FORCING: 80,
    Technique.REGION_FORCING: 80,
    Technique.DYNAMIC_FORCING: 85,
    Technique.DYNAMIC_PLUS: 90,
    Technique.NESTED_FORCING: 95,
}


def scores_by_name() -> dict[str, tuple[int, ...]]:
    """Maps the name of each technique on Explainer's scale to the scores that it can have."""
    chains = {chain: tuple(range(base, HIGHEST_SCORE + 1)) for chain, base in _CHAIN_BASES.items()}
    plain = {technique_name(technique, 0): scores for technique, scores in (_SCORES | chains).items()}
    families = [names for names in _NAMES.values() if isinstance(names, dict)]
    return plain | {name: (score,) for names in families for score, name in names.items()}


def techniques_by_name() -> dict[str, int]:
    return {
        name: technique
        for technique, names in _NAMES.items()
        for name in ([names] if isinstance(names, str) else names.values())
    }


def technique_name(technique: int, score: int) -> str:
    name = _NAMES[technique]
    return name if isinstance(name, str) else name[score]
