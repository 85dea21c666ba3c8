"""Checks the keyword arguments that many functions share."""

from __future__ import annotations

import os
from operator import index

from fastsudoku.errors import OptionError, WrongTypeError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Literal, TypeAlias

    BackendName: TypeAlias = Literal["cython", "numba", "python"]

Seed: TypeAlias = int | str

MAX_THREADS = 1024
_UINT64_MAX = 2**64 - 1


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    """Returns the argument called `name` as an int, after checking its type and its range."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or getattr(value, "ndim", 0) > 0:
        raise WrongTypeError(f"{name} must be a whole number, not {value!r}")
    number = index(value)
    if number < least or (most is not None and number > most):
        bounds = f"at least {least}" if most is None else f"from {least} to {most}"
        raise OptionError(f"{name} must be {bounds}, not {number}")
    return number


def thread_count(threads: int | None) -> int:
    """Returns `threads`, or for None the number of CPUs that this process may use."""
    if threads is not None:
        return whole_number("threads", threads, 1, MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def timeout_seconds(timeout: float | None) -> float:
    """Returns `timeout` as a float, which is infinite for None."""
    if timeout is None:
        return float("inf")
    if isinstance(timeout, bool) or not hasattr(timeout, "__float__") or getattr(timeout, "ndim", 0) > 0:
        raise WrongTypeError(f"timeout must be a number of seconds, not {timeout!r}")
    if not timeout > 0:
        raise OptionError(f"timeout must be more than 0 seconds, not {timeout!r}")
    return float(timeout)


def seed_value(seed: Seed | None, options: str = "") -> int:
    """Returns `seed` as a 64-bit number, or a random one for None. Global random state is never touched.

    A text seed is hashed together with `options`, so that the same text, such as today's date, gives
    unrelated puzzles at different levels.
    """
    if seed is None:
        return int.from_bytes(os.urandom(8), "little")
    if isinstance(seed, str):
        from hashlib import blake2b

        text = f"{options}\0{seed}".encode(errors="surrogatepass")
        return int.from_bytes(blake2b(text, digest_size=8).digest(), "little")
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise WrongTypeError(f"seed must be a whole number or text, not {seed!r}")
    return whole_number("seed", seed, 0, _UINT64_MAX)
