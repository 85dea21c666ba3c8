"""The import check fails when a Cython module breaks the layers."""

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

pytest.importorskip("importlinter")

WRONG_IMPORTS = {
    "_native/cancel.pyx": "from fastsudoku.formats import table",
    "_native/learner/trail.pxi": "import fastsudoku.pipeline",
    "_native/engine.pxd": "from fastsudoku._native.direct cimport (\n    count\n)",
    "_native/backtracking.pxd": "from fastsudoku._native cimport learning",
    "geometry.py": "from fastsudoku._native.text import scan_lines",
}


def test_wrong_imports_cimports_and_includes_are_reported(tmp_path):
    shutil.copytree(
        ROOT / "fastsudoku", tmp_path / "fastsudoku", ignore=shutil.ignore_patterns("*.so", "__pycache__")
    )
    (tmp_path / "tests").mkdir()
    for name in "pyproject.toml", "tests/__init__.py", "tests/import_contracts.py":
        shutil.copy(ROOT / name, tmp_path / name)
    for name, line in WRONG_IMPORTS.items():
        with (tmp_path / "fastsudoku" / name).open("a") as file:
            file.write(f"\n{line}\n")
    command = [
        sys.executable,
        "-c",
        "from importlinter.cli import lint_imports_command as run; run()",
        "--no-cache",
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    report = " ".join(result.stdout.replace("fastsudoku.", "").split())
    assert result.returncode == 1 and "0 kept, 2 broken" in report
    assert "_native.cancel -> formats.table" in report
    assert "_native.learning -> pipeline" in report
    assert "_native.engine -> solving._native_direct" in report
    assert "geometry -> _native.text" in report
    assert "No cycles are allowed in _native" in report
