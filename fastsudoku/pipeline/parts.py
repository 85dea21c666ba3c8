"""The output folder of a run on a cluster.

    _manifest.json       what the folder is made from, so that a rerun can tell whether it is the same run
    _receipts/00000.json the summary of a part, written once the part is in place
    part-00000.txt

Names that start with "_" are passed over by readers of Parquet folders.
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
_SCALE = 2  # rises whenever scores are corrected; the receipts of release 0.1.0 have none
MAX_PARTS = 100_000  # so that five digits keep them in order

Manifest = dict[str, Any]


def _write_json(path: Path, value: object) -> None:
    with Target(path) as file:
        file.write(json.dumps(value, indent=1).encode() + b"\n")


def read_manifest(folder: Path) -> Manifest | None:
    """None if the folder is absent or empty. Anything else that is not one of ours is refused."""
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
    """Compares what `wanted` has so far."""
    for key, value in wanted.items():
        if found.get(key) != value and (key in found or value is not False):  # a flag may be newer than it
            difference = (
                "from other input"
                if key.startswith("input")
                else f"with {key.replace('_', ' ')} {found.get(key)!r}, not {value!r}"
            )
            raise ClusterError(f"{folder} was made {difference}: name another folder, or delete this one")


class PartFolder:
    """A folder and the run that it belongs to. It pickles, and works on any machine that sees the folder."""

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
            self.manifest = found  # an earlier release's may lack a key that is null in ours
        (self.path / RECEIPTS).mkdir(exist_ok=True)

    def check_is_ours(self) -> None:
        """A worker may not share the client's disk, or may outlive the run that it was working for."""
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
        """Where to write a part. Two workers may be at the same one, if one was taken for dead."""
        room = self.path / RECEIPTS / f"draft-{os.urandom(6).hex()}"
        room.mkdir()
        return room / self.part(index).name  # which a .zip part gives to its member

    def publish(self, index: int, draft: Path, summary: Summary) -> None:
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
        """None unless the part is finished, still as long as it was, and not rated on an earlier scale."""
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
        """Those that killed workers left."""
        for draft in (self.path / RECEIPTS).glob("draft-*"):
            if draft.is_dir():
                shutil.rmtree(draft, ignore_errors=True)
            else:  # release 0.1.0's
                draft.unlink(missing_ok=True)
