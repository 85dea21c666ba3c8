"""Lists the files of a folder that holds one table, as Spark, Dask and our own cluster write it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import unquote

from fastsudoku.formats.streams import Stream


def parts_of(folder: Stream) -> Iterator[tuple[Stream, dict[str, str]]]:
    """Yields each file, open, with the column values that its path states, such as `level=hard/`."""
    top = Path(folder.name)
    paths = sorted((path.relative_to(top) for path in _files(top)), key=_by_number)
    stated = 0
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        stated = int(json.loads((top / "_manifest.json").read_bytes())["parts"])
    if stated > len(paths):
        raise folder.refuse(
            f"the folder has {len(paths):,} of its {stated:,} parts: finish the run that makes it"
        )
    folder.identities |= {(about.st_dev, about.st_ino) for about in ((top / path).stat() for path in paths)}
    folder.size = len(paths)
    for folder.position, path in enumerate(paths):
        with closing(Stream(top / path)) as part:
            part.unpack()
            if not part.ahead.startswith(b"PAR1"):
                raise folder.refuse(
                    f"a folder is read only if it holds Parquet files alone, and this has {path}"
                )
            pairs = (name.split("=", 1) for name in path.parent.parts if "=" in name)
            yield part, {unquote(key): unquote(value) for key, value in pairs}


def _files(folder: Path) -> Iterator[Path]:
    """Yields the files under a folder. `Path.rglob` would silently skip linked and unreadable folders."""
    for path in folder.iterdir():
        if path.name[0] not in "._":
            yield from _files(path) if path.is_dir() else [path]


def _by_number(path: Path) -> list[str]:
    """Returns a sort key that puts part.2 before part.10."""
    return [re.sub(r"\d+", lambda number: number[0].zfill(20), name) for name in path.parts]
