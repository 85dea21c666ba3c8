"""Running a job's slices on a Dask cluster. Only plans and summaries pass through the client."""

from __future__ import annotations

import hashlib
import json
import os
import time
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, TypeVar

from fastsudoku import __version__
from fastsudoku.errors import BackendUnavailableError, ClusterError
from fastsudoku.formats.dialect import Dialect, TextDialect
from fastsudoku.formats.readers import Reader, no_puzzle_in
from fastsudoku.formats.target import split_extensions
from fastsudoku.formats.writers import choose_writer
from fastsudoku.formats.writers.protocol import Writer
from fastsudoku.options import thread_count
from fastsudoku.pipeline.job import Job, Summary
from fastsudoku.pipeline.parts import (
    FORMAT_VERSION,
    MAX_PARTS,
    Manifest,
    PartFolder,
    read_manifest,
    refuse_other_run,
)
from fastsudoku.pipeline.progress import Progress, stderr_is_terminal
from fastsudoku.pipeline.slices import Slice, plan_slices

try:
    import distributed
except ImportError as error:
    raise BackendUnavailableError(
        f"a cluster needs Dask ({error}): pip install 'fastsudoku[dask]'"
    ) from error

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_AIMED_PARTS = 256
_LEAST_SLICE = 1 << 15  # bytes
_READ_SIZE = 1 << 22


def connect(address: str) -> Any:
    """A client of the scheduler at this address."""
    try:
        return distributed.Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ClusterError(f"no Dask scheduler answers at {address}: {error}") from error


def _check_release(version: str) -> None:
    if version != __version__:
        raise ClusterError(
            f"a worker has fastsudoku {__version__}, and the client {version}: they must match"
        )


def _digest(span: range, path: str, version: str) -> tuple[bytes, int]:
    """On a worker: the digest of these bytes of the input, and how many lines end in them."""
    _check_release(version)
    digest, lines = hashlib.sha256(), 0
    try:
        with open(path, "rb") as file:
            file.seek(span.start)
            while data := file.read(min(_READ_SIZE, span.stop - file.tell())):
                digest.update(data)
                lines += data.count(b"\n")
    except FileNotFoundError:
        raise ClusterError(
            f"a worker does not find {path}: "
            "the input must be on a file system that every machine sees at the same path"
        ) from None
    return digest.digest(), lines


def _stamp(path: str) -> tuple[int, int] | None:
    """What changes when the file is written to."""
    return ((about := os.stat(path)).st_size, about.st_mtime_ns) if path else None


def _make_part(
    piece: Slice,
    job: Job,
    writer: Writer,
    folder: PartFolder,
    threads: int,
    stamp: tuple[int, int] | None,
    version: str,
) -> Summary:
    """On a worker. Dask runs this again if the worker dies, even after it has finished."""
    _check_release(version)
    folder.check_is_ours()
    if (summary := folder.summary_of(piece.index)) is not None:
        return summary
    draft = folder.new_draft(piece.index)
    try:
        summary = piece.run(job, writer, str(draft), threads)
        if _stamp(piece.path) != stamp:
            raise ClusterError(f"{piece.dialect.name} was changed while it was being read")
        folder.publish(piece.index, draft, summary)
    finally:
        draft.unlink(missing_ok=True)
    return summary


class ClusterRun:
    """One run into one folder. The arguments are checked here, before any work."""

    def __init__(
        self, client: Any, target: object, to: str | None, threads: int | None, progress: bool | None
    ) -> None:
        if not isinstance(client, distributed.Client) or client.asynchronous:
            raise TypeError(f"client must be a synchronous dask.distributed.Client, not {client!r}")
        if not isinstance(target, str | os.PathLike) or target in ("", "-"):
            raise ClusterError("a cluster writes a folder of parts: name one as the output")
        self._began = time.perf_counter()
        self._client, self._to = client, to
        self._path = Path(os.fsdecode(target))
        self._threads = 1 if threads is None else thread_count(threads)
        self._progress = stderr_is_terminal() if progress is None else progress
        self.earlier: Manifest = read_manifest(self._path) or {}  # of the run that this one resumes

    def writer_for(self, dialect: Dialect) -> Writer:
        writer = choose_writer(dialect, self._to, self._path.name)
        if writer.extension == ".svg":
            raise ClusterError("the parts of a picture do not join up: write lines or a table")
        if writer.extension == ".json":
            raise ClusterError("the parts of a JSON array do not join up: write JSON Lines, with --to jsonl")
        return writer

    def slice_size(self, total: int, least: int, most: int) -> int:
        """It does not depend on the cluster, so that a run can be resumed on another."""
        if isinstance(earlier := self.earlier.get("slice_size"), int) and earlier > 0:
            return max(earlier, total // MAX_PARTS + 1)
        return max(least, min(most, total // _AIMED_PARTS + 1), total // MAX_PARTS + 1)

    def read(self, job: Job, reader: Reader, options: Manifest, largest_slice: int) -> Summary:
        """Runs a job over a file. `options` is all that the output depends on, the file apart."""
        job.prepare(reader.dialect)
        if self.writer_for(reader.dialect).carries_columns:
            reader.find_late_columns()
        dialect, size = reader.dialect, reader.stream.size or 0
        slice_size = self.slice_size(size, _LEAST_SLICE, largest_slice)
        slices = plan_slices(reader, slice_size)
        if not slices:
            raise no_puzzle_in(dialect.name)
        manifest = self._manifest(dialect, {**options, "input_bytes": size}, slice_size, len(slices))
        manifest |= {"column": dialect.column + 1, "symbols": list(dialect.notation.symbols)}
        manifest["rules"] = json.loads(json.dumps([rule.to_dict() for rule in dialect.rules])) or None
        self._refuse_other_run(manifest)
        stamp = _stamp(slices[0].path)
        manifest["input_digest"] = self._digest_input(slices, size)
        summary = self._make_parts(job, slices, manifest, stamp)
        if not summary.total:
            raise no_puzzle_in(dialect.name)
        return summary

    def make(self, job: Job, reader: Reader, options: Manifest, slice_size: int) -> Summary:
        """Runs a job that has no input but numbers."""
        slices = plan_slices(reader, slice_size)
        return self._make_parts(
            job, slices, self._manifest(reader.dialect, options, slice_size, len(slices)), None
        )

    def _manifest(self, dialect: Dialect, options: Manifest, slice_size: int, parts: int) -> Manifest:
        packing = self._path.suffix.lower() if split_extensions(self._path.name)[1] else ""
        return {
            "format": FORMAT_VERSION,
            **options,
            "box": list(dialect.geometry.box),
            "to": self._to,
            "extension": self.writer_for(dialect).extension + packing,
            "slice_size": slice_size,
            "parts": parts,
        }

    def _refuse_other_run(self, manifest: Manifest) -> None:
        if self.earlier:
            refuse_other_run(self._path, self.earlier, manifest)

    def _digest_input(self, slices: Sequence[Slice], size: int) -> str:
        """A digest of the whole input. The same pass tells each slice of text its first line's number."""
        is_text = isinstance(slices[0].dialect, TextDialect)
        starts = [piece.span.start if is_text else size * piece.index // len(slices) for piece in slices]
        spans = [range(start, end) for start, end in pairwise([0, *starts[1:], size])]
        digest = partial(_digest, path=slices[0].path, version=__version__)
        digested = dict(self._each("digest", digest, spans))
        digests, lines = zip(*(digested[span] for span in spans), strict=True)
        for piece, first_line in zip(slices[1:], accumulate(lines), strict=False):
            if is_text:
                piece.first_line = first_line
        return hashlib.sha256(b"".join(digests)).hexdigest()

    def _make_parts(
        self, job: Job, slices: Sequence[Slice], manifest: Manifest, stamp: tuple[int, int] | None
    ) -> Summary:
        self._refuse_other_run(manifest)
        folder = PartFolder(self._path, manifest)
        folder.claim()
        finished = {piece.index: part for piece in slices if (part := folder.summary_of(piece.index))}
        make_part = partial(
            _make_part,
            job=job,
            writer=self.writer_for(slices[0].dialect),
            folder=folder,
            threads=self._threads,
            stamp=stamp,
            version=__version__,
        )
        records = sum(part.total for part in finished.values())
        unfinished = [piece for piece in slices if piece.index not in finished]
        with (
            closing(Progress(self._progress)) as bar,
            closing(self._each("part", make_part, unfinished)) as parts,
        ):
            for piece, part in parts:
                finished[piece.index] = part
                records += part.total
                bar.update(records, len(finished) / len(slices))
        folder.drop_drafts()
        summary = Summary()
        for piece in slices:
            summary.add(finished[piece.index])
        summary.seconds = time.perf_counter() - self._began
        return summary

    def _each(
        self, name: str, work: Callable[[Item], Outcome], items: Sequence[Item]
    ) -> Generator[tuple[Item, Outcome], None, None]:
        """Each item with its outcome, as they finish. Leaving early drops what has not begun."""
        run = os.urandom(6).hex()
        keys = [f"{name}-{run}-{number:05}" for number in range(len(items))]
        item_of = dict(zip(keys, items, strict=True))
        futures: list[Any] = self._client.map(work, items, key=keys) if items else []
        try:
            for future in distributed.as_completed(futures, loop=self._client.loop):  # type: ignore[no-untyped-call]
                outcome = future.result()
                future.release()  # or Dask would compute it again when its worker dies
                yield item_of[future.key], outcome
        except (CancelledError, distributed.KilledWorker) as error:
            cause = "the cluster went away" if isinstance(error, CancelledError) else "workers keep dying"
            raise ClusterError(
                f"{cause} ({error}): the same command will go on from the finished parts"
            ) from error
        finally:
            for future in futures:
                future.release()
