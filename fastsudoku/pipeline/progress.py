"""A progress bar on standard error, which appears only if a run takes long."""

from __future__ import annotations

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DELAY = 0.5  # seconds


class Progress:
    def __init__(self, is_wanted: bool) -> None:
        self._shows_at = time.monotonic() + _DELAY if is_wanted else float("inf")
        self._bar: Any = None

    def update(self, done: int, fraction: float | None) -> None:
        """Shows that `done` puzzles are finished, and that they were `fraction` of the input."""
        if self._bar is None and time.monotonic() < self._shows_at:
            return
        total = max(done, round(done / fraction)) if fraction else None
        if self._bar is None:
            from tqdm import tqdm

            self._bar = tqdm(
                total=total,
                initial=done,
                unit=" puzzles",
                unit_scale=True,
                leave=False,
                miniters=1,
                dynamic_ncols=True,
            )
        self._bar.total = total
        self._bar.update(done - self._bar.n)

    def clear(self) -> None:
        """Erases the bar so that a message can be written. The next update draws it again."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
