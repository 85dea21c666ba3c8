"""What `--scheduler` does, for every command."""

from __future__ import annotations

from argparse import Namespace

from fastsudoku.cli import say
from fastsudoku.errors import ClusterError
from fastsudoku.formats.reader import Reader
from fastsudoku.pipeline import Job, Summary
from fastsudoku.pipeline.cluster import ClusterRun, seed_of_folder
from fastsudoku.pipeline.workers import connect

# These change no result, or a folder records what they come to.
_UNRECORDED = "input output scheduler threads progress backend column box symbols rules to"


def prepare(arguments: Namespace) -> None:
    if getattr(arguments, "output", "") in (None, "-"):
        raise ClusterError("with --scheduler, the workers write a folder of parts: name it with -o")
    if getattr(arguments, "seed", 0) is None:
        arguments.seed = seed_of_folder(arguments.output)


def run_on_cluster(job: Job, reader: Reader, arguments: Namespace) -> Summary:
    options = {name: value for name, value in vars(arguments).items() if name not in _UNRECORDED.split()}
    with connect(arguments.scheduler) as client:
        run = ClusterRun(client, arguments.output, arguments.to, arguments.threads, arguments.progress)
        if not client.nthreads():
            say(f"waiting for workers: start some with `dask worker {arguments.scheduler}`")
        summary = run.run(job, reader, {"command": arguments.command} | options)
    for problem in summary.problems:
        say(problem)
    return summary
