"""The output folder of a run on a cluster.

    _manifest.json       the input and options of the run, so that only the same run can resume
    _receipts/00000.json the summary of a part, written once the part is in place
    part-00000.txt

Readers of Parquet folders skip names that start with "_".
"""

from __future__ import annotations

import filecmp
import json
import os
import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from fastsudoku.errors import ClusterError
from fastsudoku.formats.target import Target
from fastsudoku.pipeline.job import Summary
from fastsudoku.status import Status

FORMAT_VERSION = 1
MANIFEST = "_manifest.json"
RECEIPTS = "_receipts"
_SCALE = 2  # the version of the difficulty scores; raise it whenever they change. 0.1.0's receipts have none.
MAX_PARTS = 100_000  # so that five-digit names sort in order

Manifest = dict[str, Any]


def _write_json(path: Path, value: object) -> None:
    with Target(path) as file:
        file.write(json.dumps(value, indent=1).encode() + b"\n")


def read_manifest(folder: Path) -> Manifest | None:
    """Returns a folder's manifest, or None if the folder is absent or empty. Refuses any other folder."""
    if folder.exists() and not folder.is_dir():
        raise ClusterError(f"{folder} is a file, but a cluster writes a folder of parts: name another")
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except FileNotFoundError:
        if folder.is_dir() and any(folder.iterdir()):
            raise ClusterError(f"{folder} already holds other files: name a new or empty folder") from None
        return None
    except ValueError:
        manifest = None
    if not isinstance(manifest, dict) or not isinstance(manifest.get("format"), int):
        raise ClusterError(f"{folder / MANIFEST} is damaged, or is not fastsudoku's: name another folder")
    if manifest["format"] > FORMAT_VERSION:
        raise ClusterError(
            f"{folder} was made by a later release of fastsudoku: upgrade, or name another folder"
        )
    return manifest


def refuse_other_run(folder: Path, found: Manifest, wanted: Manifest) -> None:
    """Raises if a folder's manifest differs from `wanted` in any key that `wanted` has."""
    for key, value in wanted.items():
        # An older manifest lacks the newer options, and matches if they are None or False.
        if found.get(key) != value and (key in found or value is not False):
            difference = (
                "from other input"
                if key.startswith("input")
                else f"with {key.replace('_', ' ')} {found.get(key)!r}, not {value!r}"
            )
            raise ClusterError(f"{folder} was made {difference}: name another folder, or delete this one")


class PartFolder:
    """The output folder of one run. It is pickled to the workers, which must see the same path."""

    def __init__(self, path: Path, manifest: Manifest) -> None:
        self.path = path.absolute()
        self.manifest = manifest

    def claim(self) -> None:
        """Makes the folder, or checks that it holds the same run."""
        found = read_manifest(self.path)
        if found is None:
            self.path.mkdir(parents=True, exist_ok=True)
            _write_json(self.path / MANIFEST, self.manifest)
        else:
            refuse_other_run(self.path, found, self.manifest)
            self.manifest = found  # workers compare it with the file, which may lack newer keys
        (self.path / RECEIPTS).mkdir(exist_ok=True)

    def check_is_ours(self) -> None:
        """Raises if the folder is not this run's: the worker has another disk, or has outlived its run."""
        if read_manifest(self.path) != self.manifest:
            raise ClusterError(
                f"a worker does not find this run in {self.path}: "
                "the output folder must be on a file system that every machine sees at the same path"
            )

    def part(self, index: int) -> Path:
        return self.path / f"part-{index:05}{self.manifest['extension']}"

    def _receipt(self, index: int) -> Path:
        return self.path / RECEIPTS / f"{index:05}.json"

    def new_draft(self, index: int) -> Path:
        """Returns a private path for writing a part. If Dask thinks a worker is dead, two may write it."""
        folder = self.path / RECEIPTS / f"draft-{os.urandom(6).hex()}"
        folder.mkdir()
        return folder / self.part(index).name  # a .zip part names its member after the file

    def publish(self, index: int, draft: Path, summary: Summary) -> None:
        """Moves a finished draft into place, and then writes its receipt."""
        self.check_is_ours()
        receipt = {
            "bytes": draft.stat().st_size,
            "total": summary.total,
            "counts": {status.name: count for status, count in summary.counts.items()},
            "failed": summary.failed,
            "problems": summary.problems,
            "tally": summary.tally,
            "scale": _SCALE,
        }
        if not (self.part(index).exists() and filecmp.cmp(draft, self.part(index), shallow=False)):
            draft.replace(self.part(index))
        _write_json(self._receipt(index), receipt)

    def summary_of(self, index: int) -> Summary | None:
        """Returns a finished part's summary, or None if the part is missing, resized or has old scores."""
        with suppress(FileNotFoundError, ValueError, KeyError, TypeError):
            receipt = json.loads(self._receipt(index).read_bytes())
            is_stale = self.manifest.get("command") == "rate" and receipt.get("scale") != _SCALE
            if self.part(index).stat().st_size == receipt["bytes"] and not is_stale:
                summary = Summary()
                summary.total, summary.failed = receipt["total"], receipt["failed"]
                summary.counts = Counter({Status[name]: count for name, count in receipt["counts"].items()})
                summary.problems, summary.tally = receipt["problems"], Counter(receipt["tally"])
                return summary
        return None

    def drop_drafts(self) -> None:
        """Deletes the drafts that killed workers left behind."""
        for draft in (self.path / RECEIPTS).glob("draft-*"):
            if draft.is_dir():
                shutil.rmtree(draft, ignore_errors=True)
            else:  # in release 0.1.0, a draft was a file
                draft.unlink(missing_ok=True)
