"""What `--scheduler` does."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable

from fastsudoku.cli import say
from fastsudoku.cli.common import conclude, rules_of, say_how_many_more, source_of
from fastsudoku.distributed import generate_file, rate_file, solve_file
from fastsudoku.errors import ClusterError
from fastsudoku.pipeline import Summary
from fastsudoku.pipeline.cluster import connect


def solve_on_cluster(arguments: Namespace) -> int:
    source = source_of(arguments.input, arguments.symbols)
    arguments.rules = rules_of(arguments)
    return _run(solve_file, source, arguments, "column symbols rules pick backend timeout")


def rate_on_cluster(arguments: Namespace) -> int:
    source = source_of(arguments.input, arguments.symbols)
    return _run(rate_file, source, arguments, "column symbols details up_to timeout")


def generate_on_cluster(arguments: Namespace) -> int:
    return _run(generate_file, arguments.n, arguments, "difficulty start clues symmetry seed timeout")


def _run(function: Callable[..., Summary], what: object, arguments: Namespace, own_options: str) -> int:
    if arguments.output in (None, "-"):
        raise ClusterError("with --scheduler, the workers write a folder of parts: name it with -o")
    options = {name: getattr(arguments, name) for name in f"{own_options} box to threads progress".split()}
    with connect(arguments.scheduler) as client:
        if not client.nthreads():
            say(f"waiting for workers: start some with `dask worker {arguments.scheduler}`")
        summary = function(what, arguments.output, client=client, **options)
    for problem in summary.problems:
        say(problem)
    say_how_many_more(summary)
    return conclude(summary)
