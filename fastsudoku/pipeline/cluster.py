"""Runs a job on a Dask cluster. Workers read and write the files, so no puzzle passes through the client."""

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
from fastsudoku.pipeline.running import Progress
from fastsudoku.pipeline.slices import Slice, plan_slices
from fastsudoku.pipeline.workers import check_client, check_installs, map_on_workers

_AIMED_PARTS = 256  # enough to keep many workers busy
_MIN_SLICE_BYTES = 1 << 15
_MIN_SLICE_PUZZLES = 32  # when generating
_READ_SIZE = 1 << 22

Stamp = tuple[int, int] | None


def _folder(target: object) -> Path:
    if not isinstance(target, str | os.PathLike) or target in ("", "-"):
        raise ClusterError("a cluster writes a folder of parts: name one as the output")
    return Path(os.fsdecode(target))


def seed_of_folder(target: object) -> Any:
    """Returns the seed for a run that was given none: the one in the folder's manifest, or a fresh one."""
    return (read_manifest(_folder(target)) or {}).get("seed", seed_value(None))


def _scan_slice(item: tuple[Slice, range]) -> tuple[bytes, tuple[int, int]]:
    """Returns the digest of a range of the input, and a text slice's counts. Runs on a worker."""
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


def _stamp(path: str) -> Stamp:
    """Returns a file's size and modification time, which reveal a change during the run."""
    return ((about := os.stat(path)).st_size, about.st_mtime_ns) if path else None


def _make_part(
    job: Job, writer: Writer, folder: PartFolder, threads: int, stamp: Stamp, piece: Slice
) -> Summary:
    """Writes one part, on a worker. Safe to repeat: Dask may rerun a finished task if its worker dies."""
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
    """One run into one folder. The constructor checks the arguments, before any work starts."""

    def __init__(
        self, client: Any, target: object, to: str | None, threads: int | None, progress: bool | None
    ) -> None:
        check_client(client)
        self._began = time.perf_counter()
        self._client, self._to, self._progress = client, to, progress
        self._path = _folder(target)
        self._threads = 1 if threads is None else thread_count(threads)
        self._earlier: Manifest = read_manifest(self._path) or {}  # empty unless this run resumes another

    def _writer_for(self, dialect: Dialect) -> Writer:
        writer = choose_writer(dialect, self._to, self._path.name)
        if not (writer.format.is_streamed or writer.format.is_binary):
            raise ClusterError("a picture cannot be written in parts: write lines or a table")
        if writer.extension == ".json":
            raise ClusterError("a JSON array cannot be written in parts: write JSON Lines, with --to jsonl")
        return writer

    def run(self, job: Job, reader: Reader, options: Manifest | None = None) -> Summary:
        """Makes the parts that are missing. The manifest records `job.options`, or else `options`."""
        assert type(job).in_order is Job.in_order
        job.prepare(reader.dialect)
        writer = self._writer_for(reader.dialect)
        job.set_output(writer.format)
        if self._earlier and not self._earlier.get("typed"):
            # Release 0.1.0 kept every CSV column as text, and the new parts must match the old ones.
            reader.dialect = reader.dialect.replace(own_types={})
        reader.prepare_for(writer.carries_columns, writer.has_types)
        dialect, size = reader.dialect, reader.stream.size or 0
        total, least = (
            (len(dialect.items), _MIN_SLICE_PUZZLES)
            if isinstance(dialect, Numbers)
            else (size, _MIN_SLICE_BYTES)
        )
        slice_size = self._slice_size(total, least, job.largest_slice)
        if not (slices := plan_slices(reader, slice_size)):
            raise no_puzzle_in(dialect.name)
        manifest = self._manifest(reader, job.options(dialect) or options or {}, slice_size, len(slices))
        if self._earlier:  # before the input is scanned, which may take long
            refuse_other_run(self._path, self._earlier, manifest)
        check_installs(self._client)
        stamp = _stamp(slices[0].path)
        if stamp:
            manifest["input_digest"] = self._scan_input(slices, size)
        summary = self._make_parts(job, self._writer_for(dialect), slices, manifest, stamp)
        if stamp and not summary.total:
            raise no_puzzle_in(dialect.name)
        return summary

    def _slice_size(self, total: int, least: int, most: int) -> int:
        """Chooses the slice size. It ignores the cluster's size, so that another cluster can resume."""
        if isinstance(earlier := self._earlier.get("slice_size"), int) and earlier > 0:
            return max(earlier, total // MAX_PARTS + 1)
        return max(least, min(most, total // _AIMED_PARTS + 1), total // MAX_PARTS + 1)

    def _manifest(self, reader: Reader, options: Manifest, slice_size: int, parts: int) -> Manifest:
        """Describes the run: the job's options, every reading option, and the layout of the parts.

        Where the dialect shows a reading option's effect, that is recorded instead of the option. A run
        that states a column can then resume one that detected it.
        """
        compression = self._path.suffix.lower() if split_extensions(self._path.name)[1] else ""
        dialect, manifest = reader.dialect, {"format": FORMAT_VERSION, **options}
        if not isinstance(dialect, Numbers):
            manifest |= {name: getattr(reader.options, name) for name in type(reader.options).__annotations__}
            manifest |= {
                "input_bytes": reader.stream.size or 0,
                "column": dialect.column + 1,
                "symbols": dialect.notation.symbols,
                "rules": [rule.to_dict() for rule in dialect.rules] or None,
            }
        manifest |= {
            "box": dialect.geometry.box,
            "to": self._to,
            "extension": self._writer_for(dialect).extension + compression,
            "typed": self._earlier.get("typed") if self._earlier else True,
            "slice_size": slice_size,
            "parts": parts,
        }
        return dict(json.loads(json.dumps(manifest, default=str)))  # so that it equals what is read back

    def _scan_input(self, slices: Sequence[Slice], size: int) -> str:
        """Returns a digest of the whole input. Also sets the first line and record of each text slice."""
        is_text = isinstance(slices[0].dialect, TextDialect)
        starts = [piece.span.start if is_text else size * piece.index // len(slices) for piece in slices]
        spans = [range(start, end) for start, end in pairwise([0, *starts[1:], size])]
        items = list(zip(slices, spans, strict=True))
        found = dict(map_on_workers(self._client, "scan", _scan_slice, items))
        digests, counts = zip(*map(found.__getitem__, items), strict=True)
        line, record = slices[0].dialect.preamble, 0
        for piece, (lines, records) in zip(slices, counts, strict=True) if is_text else ():
            piece.first_line, piece.first_record = line, record
            line, record = line + lines, record + records
        return hashlib.sha256(b"".join(digests)).hexdigest()

    def _make_parts(
        self, job: Job, writer: Writer, slices: Sequence[Slice], manifest: Manifest, stamp: Stamp
    ) -> Summary:
        folder = PartFolder(self._path, manifest)
        folder.claim()
        finished = {piece.index: part for piece in slices if (part := folder.summary_of(piece.index))}
        make_part = partial(_make_part, job, writer, folder, self._threads, stamp)
        records = sum(part.total for part in finished.values())
        unfinished = [piece for piece in slices if piece.index not in finished]
        with (
            closing(Progress(self._progress)) as bar,
            closing(map_on_workers(self._client, "part", make_part, unfinished)) as parts,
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
