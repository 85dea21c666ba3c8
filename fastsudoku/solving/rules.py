"""The former name of `solving.outcomes`, kept until its callers have moved."""

from fastsudoku.solving.outcomes import choose_pick, count_limit, failure

__all__ = ["choose_pick", "count_limit", "failure"]
