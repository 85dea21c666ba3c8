"""Running a job's slices on a Dask cluster. Only plans and summaries pass through the client."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from fastsudoku.errors import ClusterError
from fastsudoku.formats.dialect import Dialect, TextDialect
from fastsudoku.formats.reader import Reader, no_puzzle_in
from fastsudoku.formats.target import split_extensions
from fastsudoku.formats.writer import Writer, choose_writer
from fastsudoku.options import seed_value, thread_count
from fastsudoku.pipeline.job import Job, Summary
from fastsudoku.pipeline.numbers import Numbers
from fastsudoku.pipeline.parts import (
    FORMAT_VERSION,
    MAX_PARTS,
    Manifest,
    PartFolder,
    read_manifest,
    refuse_other_run,
)
from fastsudoku.pipeline.progress import Progress
from fastsudoku.pipeline.running import stderr_is_terminal
from fastsudoku.pipeline.slices import Slice, plan_slices
from fastsudoku.pipeline.workers import check_client, check_installs, each

_AIMED_PARTS = 256
_LEAST_SLICE = 1 << 15  # bytes
_FEWEST_ITEMS = 32  # in a slice of numbers
_READ_SIZE = 1 << 22


def _folder(target: object) -> Path:
    if not isinstance(target, str | os.PathLike) or target in ("", "-"):
        raise ClusterError("a cluster writes a folder of parts: name one as the output")
    return Path(os.fsdecode(target))


def seed_of_folder(target: object) -> Any:
    """For a run that names none: a resumed folder keeps its own, and a new one gets a fresh one."""
    return (read_manifest(_folder(target)) or {}).get("seed", seed_value(None))


def _scan_slice(item: tuple[Slice, range]) -> tuple[bytes, tuple[int, int]]:
    """On a worker: the digest of these bytes of the input, and a text slice's lines and records."""
    (piece, span), digest = item, hashlib.sha256()
    try:
        with open(piece.path, "rb") as file:
            file.seek(span.start)
            while data := file.read(min(_READ_SIZE, span.stop - file.tell())):
                digest.update(data)
    except FileNotFoundError:
        raise ClusterError(
            f"a worker does not find {piece.path}: "
            "the input must be on a file system that every machine sees at the same path"
        ) from None
    return digest.digest(), piece.count() if isinstance(piece.dialect, TextDialect) else (0, 0)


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
) -> Summary:
    """On a worker. Dask runs this again if the worker dies, even after it has finished."""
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
        shutil.rmtree(draft.parent, ignore_errors=True)
    return summary


class ClusterRun:
    """One run into one folder. The arguments are checked here, before any work."""

    def __init__(
        self, client: Any, target: object, to: str | None, threads: int | None, progress: bool | None
    ) -> None:
        check_client(client)
        self._began = time.perf_counter()
        self._client, self._to = client, to
        self._path = _folder(target)
        self._threads = 1 if threads is None else thread_count(threads)
        self._progress = stderr_is_terminal() if progress is None else progress
        self._earlier: Manifest = read_manifest(self._path) or {}  # of the run that this one resumes

    def writer_for(self, dialect: Dialect) -> Writer:
        writer = choose_writer(dialect, self._to, self._path.name)
        if not (writer.format.is_streamed or writer.format.is_binary):
            raise ClusterError("the parts of a picture do not join up: write lines or a table")
        if writer.extension == ".json":
            raise ClusterError("the parts of a JSON array do not join up: write JSON Lines, with --to jsonl")
        return writer

    def run(self, job: Job, reader: Reader, options: Manifest | None = None) -> Summary:
        """`options` is all else that the output depends on, for a job that does not say so itself."""
        assert type(job).in_order is Job.in_order
        job.prepare(reader.dialect)
        writer = self.writer_for(reader.dialect)
        if self._earlier and not self._earlier.get("typed"):
            reader.dialect = reader.dialect.replace(own_types={})  # as in its parts from release 0.1.0
        reader.prepare_for(writer.carries_columns, writer.has_types)
        dialect, size = reader.dialect, reader.stream.size or 0
        total, least = (
            (len(dialect.items), _FEWEST_ITEMS) if isinstance(dialect, Numbers) else (size, _LEAST_SLICE)
        )
        slice_size = self._slice_size(total, least, job.largest_slice)
        if not (slices := plan_slices(reader, slice_size)):
            raise no_puzzle_in(dialect.name)
        manifest = self._manifest(
            dialect, job.options(dialect) or options or {}, size, slice_size, len(slices)
        )
        self._refuse_other_run(manifest)
        check_installs(self._client)
        stamp = _stamp(slices[0].path)
        if stamp:
            manifest["input_digest"] = self._scan_input(slices, size)
        summary = self._make_parts(job, slices, manifest, stamp)
        if stamp and not summary.total:
            raise no_puzzle_in(dialect.name)
        return summary

    def _slice_size(self, total: int, least: int, most: int) -> int:
        """It does not depend on the cluster, so that a run can be resumed on another."""
        if isinstance(earlier := self._earlier.get("slice_size"), int) and earlier > 0:
            return max(earlier, total // MAX_PARTS + 1)
        return max(least, min(most, total // _AIMED_PARTS + 1), total // MAX_PARTS + 1)

    def _manifest(
        self, dialect: Dialect, options: Manifest, size: int, slice_size: int, parts: int
    ) -> Manifest:
        packing = self._path.suffix.lower() if split_extensions(self._path.name)[1] else ""
        manifest = {"format": FORMAT_VERSION, **options}
        if not isinstance(dialect, Numbers):
            manifest |= {
                "input_bytes": size,
                "column": dialect.column + 1,
                "symbols": dialect.notation.symbols,
            }
            manifest["rules"] = [rule.to_dict() for rule in dialect.rules] or None
        manifest |= {
            "box": dialect.geometry.box,
            "to": self._to,
            "extension": self.writer_for(dialect).extension + packing,
            "typed": self._earlier.get("typed") if self._earlier else True,
            "slice_size": slice_size,
            "parts": parts,
        }
        return dict(json.loads(json.dumps(manifest, default=str)))  # as it will read back

    def _refuse_other_run(self, manifest: Manifest) -> None:
        if self._earlier:
            refuse_other_run(self._path, self._earlier, manifest)

    def _scan_input(self, slices: Sequence[Slice], size: int) -> str:
        """A digest of the whole input. The same pass tells each slice of text where it stands."""
        is_text = isinstance(slices[0].dialect, TextDialect)
        starts = [piece.span.start if is_text else size * piece.index // len(slices) for piece in slices]
        spans = [range(start, end) for start, end in pairwise([0, *starts[1:], size])]
        items = list(zip(slices, spans, strict=True))
        found = dict(each(self._client, "scan", _scan_slice, items))
        digests, counts = zip(*map(found.__getitem__, items), strict=True)
        line, record = slices[0].dialect.preamble, 0
        for piece, (lines, records) in zip(slices, counts, strict=True) if is_text else ():
            piece.first_line, piece.first_record = line, record
            line, record = line + lines, record + records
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
        )
        records = sum(part.total for part in finished.values())
        unfinished = [piece for piece in slices if piece.index not in finished]
        with (
            closing(Progress(self._progress)) as bar,
            closing(each(self._client, "part", make_part, unfinished)) as parts,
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
