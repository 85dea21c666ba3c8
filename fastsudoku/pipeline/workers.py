"""Calls functions on the workers of a Dask cluster, which may lack fastsudoku or have another release."""

from __future__ import annotations

import os
import pickle
import pydoc
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError
from typing import Any, TypeVar

from fastsudoku import __version__
from fastsudoku.errors import BackendUnavailableError, ClusterError, WrongTypeError

try:
    import distributed
except ImportError as error:
    raise BackendUnavailableError(
        f"a cluster needs Dask ({error}): pip install 'fastsudoku[dask]'"
    ) from error

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def connect(address: str) -> Any:
    """Returns a client of the scheduler at this address."""
    try:
        return distributed.Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ClusterError(f"no Dask scheduler answers at {address}: {error}") from error


def check_client(client: Any) -> None:
    if not isinstance(client, distributed.Client) or client.asynchronous:
        raise WrongTypeError(f"client must be a synchronous dask.distributed.Client, not {client!r}")


def check_installs(client: Any) -> None:
    """Raises unless the scheduler and every worker have this release of fastsudoku."""
    # The question is a function of the standard library, since ours would not unpickle without fastsudoku.
    ask = pydoc.locate, "fastsudoku.__version__"
    answers = client.run(*ask, on_error="return")
    found = {f"the worker at {address}": answer for address, answer in sorted(answers.items())}
    try:
        found = {f"the scheduler at {client.scheduler.address}": client.run_on_scheduler(*ask)} | found
    except pydoc.ErrorDuringImport as error:
        raise ClusterError(f"the scheduler cannot import fastsudoku: {error}") from error
    wrong = [
        f"{place} has {f'fastsudoku {answer}' if isinstance(answer, str) else 'no fastsudoku'}"
        for place, answer in found.items()
        if answer != __version__ and not isinstance(answer, OSError)  # OSError: the worker has left
    ]
    if wrong:
        more = f", and {len(wrong) - 3} more workers lack this release" * (len(wrong) > 3)
        raise _install_error(f"{', '.join(wrong[:3])}{more}")


def _install_error(reason: str) -> ClusterError:
    return ClusterError(
        f"{reason}: run `pip install 'fastsudoku[dask]=={__version__}'` in the Python that Dask uses there, "
        "and restart it"
    )


class _Call:
    """A function and its argument. Unpickling this object calls the function.

    A worker that joins during a run may lack fastsudoku, and Dask loses a worker that cannot unpickle its
    task. So each task is `pickle.loads` on this object's bytes, and a failure is an ordinary task error.
    """

    def __init__(self, *call: object) -> None:
        self._call = call

    def __reduce__(self) -> tuple[object, ...]:
        return _call_if_same_release, (__version__, pickle.dumps(self._call))


def _call_if_same_release(version: str, call: bytes) -> object:
    if version != __version__:
        raise ClusterError(
            f"a worker has fastsudoku {__version__}, and the client {version}: they must match"
        )
    work, item = pickle.loads(call)
    return work(item)


def map_on_workers(
    client: Any, name: str, work: Callable[[Item], Outcome], items: Sequence[Item]
) -> Generator[tuple[Item, Outcome], None, None]:
    """Yields each item with its outcome, as it finishes. Closing the generator cancels waiting tasks."""
    run = os.urandom(6).hex()
    keys = [f"{name}-{run}-{number:05}" for number in range(len(items))]
    item_of = dict(zip(keys, items, strict=True))
    calls = [pickle.dumps(_Call(work, item)) for item in items]
    futures: list[Any] = client.map(pickle.loads, calls, key=keys) if items else []
    try:
        for future in distributed.as_completed(futures, loop=client.loop):  # type: ignore[no-untyped-call]
            outcome = future.result()
            future.release()  # otherwise Dask would compute it again if its worker died
            yield item_of[future.key], outcome
    except ModuleNotFoundError as error:
        check_installs(client)
        raise _install_error(f"a worker lacks {error.name}") from error
    except (CancelledError, distributed.KilledWorker) as error:
        reason = "the cluster went away" if isinstance(error, CancelledError) else "workers keep dying"
        raise ClusterError(
            f"{reason} ({error}): run the same command again to resume from the finished parts"
        ) from error
    finally:
        for future in futures:
            future.release()
