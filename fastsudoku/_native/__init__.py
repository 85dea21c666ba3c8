"""The compiled modules. An install without a C compiler has none of them."""

from __future__ import annotations

from fastsudoku.errors import BackendUnavailableError

HOW_TO_GET_IT = "install a C compiler and Python's headers, then reinstall fastsudoku with --no-cache-dir"


def require(module: str, purpose: str) -> None:
    """Imports a compiled module, or raises BackendUnavailableError saying that `purpose` needs it."""
    try:
        __import__(f"{__name__}.{module}")
    except ImportError as error:
        raise BackendUnavailableError(
            f"{purpose} needs the compiled extension, which is missing ({error}): {HOW_TO_GET_IT}"
        ) from error
