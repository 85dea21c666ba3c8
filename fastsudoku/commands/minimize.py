"""Remove clues from each puzzle or full grid, until every clue left is needed for a unique solution."""

from fastsudoku.commands.common import conclude, open_input, run_job, writer_of
from fastsudoku.commands.options import Arguments, seed_option
from fastsudoku.pipeline.jobs.minimizing import MinimizeJob

OPTIONS = [seed_option("the same seed tries the clues in the same order")]


def run(arguments: Arguments) -> int:
    with open_input(arguments) as reader:
        as_table = writer_of(reader, arguments).carries_columns
        return conclude(run_job(MinimizeJob(arguments.seed, arguments.timeout, as_table), arguments, reader))
