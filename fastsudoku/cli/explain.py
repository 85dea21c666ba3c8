"""Solve each puzzle as a person does, and tell every step, or draw the steps of one puzzle."""

from argparse import ArgumentParser, Namespace
from itertools import islice

from fastsudoku.cli import ALL_WELL, SOME_FAILED, say
from fastsudoku.cli.common import add_input, add_output, conclude, open_input, run_job
from fastsudoku.errors import MalformedPuzzleError, MultipleSolutionsError, NoSolutionError
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.target import Target, split_extensions
from fastsudoku.formats.writers import FORMATS, choose_writer
from fastsudoku.logic.solver import TECHNIQUE_SETS, wants_patterns
from fastsudoku.pipeline.jobs.explaining import ExplainJob

PICTURES = ("svg", "html")


def add_arguments(parser: ArgumentParser, pictures: tuple[str, ...] = PICTURES) -> None:
    add_input(parser)
    add_output(parser, (*FORMATS, *pictures))
    parser.add_argument(
        "--techniques",
        choices=TECHNIQUE_SETS,
        default="explainer",
        help="all tries the patterns that players learn before any chain (default: explainer)",
    )
    parser.add_argument(
        "--states", action="store_true", help="a table gains the grid and the candidates before each step"
    )


def run(arguments: Namespace) -> int:
    return (
        draw_steps(arguments) if output_format(arguments) in PICTURES else tell_steps(arguments, ExplainJob)
    )


def output_format(arguments: Namespace) -> str:
    return str(arguments.to or split_extensions(arguments.output or "")[0].lstrip("."))


def tell_steps(arguments: Namespace, job: type[ExplainJob], opened: Stream | None = None) -> int:
    with open_input(arguments, opened) as reader:
        if reader.dialect.format == "npy" and arguments.to is None and arguments.output is None:
            arguments.to = "line"  # an array cannot hold sentences
        as_table = choose_writer(reader.dialect, arguments.to, arguments.output).carries_columns
        patterns = wants_patterns(arguments.techniques)
        return conclude(run_job(job(as_table, arguments.states, patterns), arguments, reader))


def draw_steps(arguments: Namespace, opened: Stream | None = None, only_first: bool = False) -> int:
    from fastsudoku.logic.explaining import explain, hint
    from fastsudoku.rendering.svg import steps_svg, to_svg
    from fastsudoku.rendering.walkthrough import walkthrough_html

    with open_input(arguments, opened) as reader:
        (place, puzzle), *more = islice(reader.records(), 2)
    if more:
        raise ValueError(f"{more[0][0]}: the pictures follow one puzzle, and this is a second")
    try:
        if isinstance(puzzle, str):
            raise MalformedPuzzleError(puzzle)
        if only_first:
            text = to_svg(puzzle, step=hint(puzzle, techniques=arguments.techniques))
        else:
            draw = steps_svg if output_format(arguments) == "svg" else walkthrough_html
            text = draw(puzzle, explain(puzzle, techniques=arguments.techniques))
    except (MalformedPuzzleError, MultipleSolutionsError, NoSolutionError) as error:
        say(f"{place}: {error}")
        return SOME_FAILED
    with Target(arguments.output, reader.stream.identities) as output:
        output.write(text.encode())
    return ALL_WELL
