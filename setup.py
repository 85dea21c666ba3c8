"""Builds each fastsudoku/_native/*.pyx, with the C sources that its `# distutils:` line names.

FASTSUDOKU_BUILD says what is expected of the extensions:
    optional   a failed compile leaves a working package on a slower back end (the default)
    required   a failed compile is an error
    strict     so is any compiler warning
    none       they are not built
"""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

BUILD = os.environ.get("FASTSUDOKU_BUILD") or "optional"
if BUILD not in ("optional", "required", "strict", "none"):
    raise SystemExit(f"FASTSUDOKU_BUILD is {BUILD!r}; it must be optional, required, strict or none")


class BuildExtensions(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extensions(self) -> None:
        # No -m flags: they would reach the CPU detection too. Kernels use target pragmas.
        if self.compiler.compiler_type == "msvc":
            flags = ["/O2", "/std:c11"]
        else:
            flags = ["-O3", "-g0", "-std=gnu11", "-fvisibility=hidden"]
            flags += ["-Wall", "-Wextra", "-Werror"] if BUILD == "strict" else []
        for extension in self.extensions:
            extension.extra_compile_args = flags
        super().build_extensions()


def headers_beside(sources: list[str]) -> list[str]:
    folders = {Path(source).parent for source in sources if source.startswith("csrc")}
    if any(folder.name == "builds" for folder in folders):
        folders |= {Path("csrc/simd"), Path("csrc/simd/sets")}
    return sorted(header.as_posix() for folder in folders for header in folder.glob("*.h"))


def extensions() -> list[Extension]:
    modules = cythonize(
        [Extension("*", ["fastsudoku/_native/*.pyx"], include_dirs=["csrc"])],
        build_dir="build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
        },
    )
    for module in modules:
        module.optional = BUILD == "optional"  # cythonize() resets it
        module.depends += headers_beside(module.sources)
    return modules


setup(ext_modules=[] if BUILD == "none" else extensions(), cmdclass={"build_ext": BuildExtensions})
