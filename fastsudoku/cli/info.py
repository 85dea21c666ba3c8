"""Show the version, the back end and vector kernel in use, and what is missing."""

from argparse import ArgumentParser, Namespace

from fastsudoku.backends import info
from fastsudoku.cli import ALL_WELL


def add_arguments(parser: ArgumentParser) -> None:
    pass


def run(arguments: Namespace) -> int:
    about = info()
    print(f"version: {about.version}\nbackend: {about.backend}\nsimd: {about.simd}")
    for name, why in about.missing.items():
        print(f"missing {name}: {why}")
    return ALL_WELL
