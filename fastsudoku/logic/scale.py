"""The range of scores, and the levels that they fall into. Scores here are in tenths, so each fits a byte."""

HIGHEST_SCORE = 119  # of any known puzzle with givens; a range of scores that ends here has no upper limit
NO_CEILING = 254  # a ceiling that no step exceeds
UNRATED = 255  # stands for a missing score, technique or trial depth

LEVELS = {"easy": (0, 14), "medium": (15, 24), "hard": (25, 49), "expert": (50, HIGHEST_SCORE)}


def level_of(score: int) -> str:
    return next(level for level, (lowest, _) in reversed(LEVELS.items()) if score >= lowest)
