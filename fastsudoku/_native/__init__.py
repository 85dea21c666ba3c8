"""The compiled modules. An install without a C compiler has none of them."""

from __future__ import annotations

from fastsudoku.errors import BackendUnavailableError

HOW_TO_GET_IT = "install a C compiler and Python's headers, then reinstall fastsudoku with --no-cache-dir"


def require(module: str, purpose: str) -> None:
    """Makes sure that `from fastsudoku._native import <module>` will work, or says why not."""
    try:
        __import__(f"{__name__}.{module}")
    except ImportError as error:
        raise BackendUnavailableError(
            f"{purpose} needs the compiled extension, which is missing ({error}): {HOW_TO_GET_IT}"
        ) from error
