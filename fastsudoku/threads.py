"""Sharing a range of items among Python threads.

The threads live for one call, so a forked child inherits no pool. They gain only where the work
releases the GIL.
"""

from __future__ import annotations

import threading
from collections.abc import Callable

from fastsudoku.errors import Stopped

# One byte, set to 1 to end the work. Every back end can poll it, with or without the GIL.
StopFlag = bytearray


def run_slices(
    total: int,
    threads: int,
    work: Callable[[int, int, StopFlag], object],
    *,
    least: int = 1,
    most: int = 1 << 12,
) -> None:
    """Calls `work(start, end, stop)` on slices that cover range(total), of `least` to `most` items.

    Slices are short, and shrink towards the end, so that the threads finish together wherever the hard
    items sit. The first error, or Ctrl-C, stops the others and is raised here.
    """
    stop = StopFlag(1)
    threads = max(1, min(threads, total // least))
    lock = threading.Lock()
    taken = 0
    errors: list[BaseException] = []

    def take_slice() -> tuple[int, int]:
        nonlocal taken
        with lock:
            share = most if threads == 1 else (total - taken) // (4 * threads)
            start, taken = taken, min(total, taken + max(least, min(most, share)))
            return start, taken

    def drain() -> None:
        while not stop[0]:
            start, end = take_slice()
            if start == end:
                return
            work(start, end, stop)

    def drain_and_report() -> None:
        try:
            drain()
        except Stopped:
            pass
        except BaseException as error:
            errors.append(error)
            stop[0] = 1

    def help_out() -> None:
        drain_and_report()
        finished.release()

    finished = threading.Semaphore(0)
    workers = [threading.Thread(target=help_out, name="fastsudoku", daemon=True) for _ in range(threads - 1)]
    try:
        for worker in workers:
            worker.start()
        drain_and_report()
        # Not join(): Ctrl-C there can mark a running thread as ended.
        for _ in workers:
            while not finished.acquire(timeout=0.05):  # an endless wait is deaf to Ctrl-C on Windows
                pass
    finally:
        stop[0] = 1
        for worker in workers:
            if worker.is_alive():
                worker.join()
    if errors:
        raise errors[0]
