"""The choice among the back ends."""

from __future__ import annotations

import os
import sys
from collections import namedtuple
from functools import cache

from fastsudoku import __version__
from fastsudoku._native import HOW_TO_GET_IT
from fastsudoku.errors import BackendUnavailableError, FallbackWarning, OptionError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NamedTuple

    from fastsudoku.backends.protocol import Backend

    class Info(NamedTuple):
        version: str
        backend: str
        simd: str
        missing: dict[str, str]

else:
    Info = namedtuple("Info", "version backend simd missing")
    Info.__doc__ = """What is in use. `missing` says why each absent back end or extra is absent."""

# In order of preference.
_MODULES = {
    "cython": "fastsudoku._native.core",
    "numba": "fastsudoku.backends.jitted",
    "python": "fastsudoku.backends.reference",
}
_EXTRAS = {"numba": "numba", "parquet": "pyarrow", "pdf": "reportlab", "dask": "distributed"}


def _install_hint(extra: str) -> str:
    return f"pip install 'fastsudoku[{extra}]'"


@cache
def _load(name: str) -> Backend | str:
    """The back end, or why it is missing."""
    try:
        module: Backend = __import__(_MODULES[name], fromlist=["find"])
    except ImportError as error:
        return f"{error}: {HOW_TO_GET_IT if name == 'cython' else _install_hint(name)}"
    return module


def _first_that_loads() -> str:
    return next(name for name in _MODULES if not isinstance(_load(name), str))


def _forced_name() -> str | None:
    name = os.environ.get("FASTSUDOKU_BACKEND") or None
    if name is not None and name not in _MODULES:
        raise BackendUnavailableError(f"FASTSUDOKU_BACKEND is {name!r}, but must be cython, numba or python")
    if name is None and os.environ.get("FASTSUDOKU_SIMD", "off") not in ("", "off"):
        return "cython"  # only it has kernels
    return name


@cache
def default_name() -> str:
    """The back end for calls that name none. The environment is read once."""
    forced = _forced_name()
    if forced is not None:
        return forced
    name = _first_that_loads()
    if name != "cython":
        import warnings

        faster = f"; or, for a faster fallback, {_install_hint('numba')}" if name == "python" else ""
        warnings.warn(
            f"fastsudoku fell back to its slower {name} back end, as the compiled extension is missing "
            f"({_load('cython')}{faster})",
            FallbackWarning,
            stacklevel=_first_caller_outside(),
        )
    return name


def _first_caller_outside() -> int:
    """The stack level of the user's own line."""
    level = 1
    frame = sys._getframe(level)
    while frame.f_back is not None and frame.f_globals.get("__name__", "").startswith("fastsudoku."):
        level, frame = level + 1, frame.f_back
    return level


def get_backend(name: str | None = None) -> Backend:
    if name is None:
        name = default_name()
    elif not isinstance(name, str) or name not in _MODULES:
        raise OptionError(f"backend must be 'cython', 'numba' or 'python', not {name!r}")
    backend = _load(name)
    if isinstance(backend, str):
        raise BackendUnavailableError(f"the {name} back end is missing: {backend}")
    return backend


def info() -> Info:
    """The version, the default back end, its vector kernel ("off" for none), and what is missing."""
    from importlib.util import find_spec

    name = _forced_name() or _first_that_loads()
    get_backend(name)
    # Importing Numba takes a second, so it is tried only where it would have been the choice.
    passed_over = ("cython", "numba") if name == "python" and _forced_name() is None else ("cython",)
    missing = {other: why for other in passed_over if isinstance(why := _load(other), str)}
    for extra, package in _EXTRAS.items():
        if extra not in missing and find_spec(package) is None:
            missing[extra] = f"{package} is not installed: {_install_hint(extra)}"
    simd = "off"
    if name == "cython":
        from fastsudoku._native.engine import kernel_name

        simd = kernel_name()
    return Info(__version__, name, simd, missing)
