"""Show the version, the back end and vector kernel in use, and any missing optional parts."""

from fastsudoku.backends import info
from fastsudoku.commands import ALL_WELL
from fastsudoku.commands.options import SHARED, Arguments

OMITS = tuple(SHARED)


def run(arguments: Arguments) -> int:
    about = info()
    print(f"version: {about.version}\nbackend: {about.backend}\nsimd: {about.simd}")
    for name, why in about.missing.items():
        print(f"missing {name}: {why}")
    return ALL_WELL
