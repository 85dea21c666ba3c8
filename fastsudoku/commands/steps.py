"""What `explain` and `hint` share."""

import json
import os
from contextlib import closing
from itertools import islice
from typing import Any

from fastsudoku.commands import ALL_WELL, SOME_FAILED, say
from fastsudoku.commands.common import conclude, open_input, run_job, source_of, writer_of
from fastsudoku.commands.options import Arguments, Option
from fastsudoku.errors import MalformedPuzzleError, MultipleSolutionsError, NoSolutionError, OptionError
from fastsudoku.formats.reader import Reader, TypedPuzzle
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.target import Target, split_extensions
from fastsudoku.formats.writer import named_format
from fastsudoku.logic.explaining import explain
from fastsudoku.logic.game import FORMAT, Game
from fastsudoku.logic.solver import TECHNIQUE_SETS, wants_patterns
from fastsudoku.logic.steps import Step
from fastsudoku.pipeline.jobs.explaining import FULL, ExplainJob, HintJob, numbered

_PICTURES = ("svg", "html")
_HEAD = 1 << 16  # bytes in which to recognise a game


STEP_OPTIONS = [
    Option(
        "--techniques",
        "all: try the patterns that players learn before any chain (default: explainer)",
        choices=TECHNIQUE_SETS,
        default="explainer",
    ),
    Option("--states", "add the grid and the candidates before each step to a table", action="store_true"),
]


def write_steps(arguments: Arguments, only_first: bool) -> int:
    extension = split_extensions(arguments.output or "")[0].lstrip(".")
    kind = arguments.to or (extension if extension in ("json", "html") else named_format(arguments.output))
    source = source_of(arguments.input, arguments.symbols)
    with closing(Stream(source)) as stream:
        if (form := _game_form(stream)) is not None:
            return _write_game(form, stream.name, stream, kind or "line", arguments, only_first)
        opens_again = isinstance(source, TypedPuzzle) or stream.is_folder or os.path.isfile(stream.path or "")
        with open_input(arguments, None if opens_again else stream) as reader:
            if kind not in _PICTURES and arguments.to != "json":
                return _run(HintJob if only_first else ExplainJob, reader, arguments)
            (place, puzzle), *more = islice(reader.records(), 2)
            if more:
                raise OptionError(f"{more[0][0]}: {kind} holds the steps of one puzzle, and this is a second")
            if isinstance(puzzle, str):  # what is wrong with it
                say(f"{place}: {puzzle}")
                return SOME_FAILED
            return _write_game({"puzzle": puzzle}, place, reader.stream, str(kind), arguments, only_first)


def _run(job: type[ExplainJob], reader: Reader, arguments: Arguments) -> int:
    if reader.dialect.format == "npy" and arguments.to is None and arguments.output is None:
        arguments.to = "line"  # an array cannot hold sentences
    as_table = writer_of(reader, arguments).carries_columns
    patterns = wants_patterns(arguments.techniques)
    return conclude(run_job(job(as_table, arguments.states, patterns), arguments, reader))


def _game_form(stream: Stream) -> Any:
    """None, with nothing taken from the stream, unless the input is a game."""
    head = stream.peek(_HEAD)
    is_labelled = f'"{FORMAT}"' in head.decode(json.detect_encoding(head), "ignore")
    document = stream.read_document("a game") if is_labelled else head
    try:
        form = json.loads(document)
    except (ValueError, RecursionError) as error:
        if is_labelled:
            raise stream.refuse(f"a saved game is one JSON object, and this is not ({error})") from None
        return None
    has_notes = isinstance(form, dict) and {"puzzle"} < form.keys() <= {"puzzle", "entries", "marks"}
    return form if is_labelled or has_notes else None


def _write_game(
    form: Any, place: str, read: Stream, kind: str, arguments: Arguments, only_first: bool
) -> int:
    if kind not in ("line", "json", *_PICTURES):
        raise OptionError(f"the steps of a game are written as line, json, svg or html, not {kind}")
    try:
        game, techniques = Game.from_dict(form), arguments.techniques
        if only_first:
            text = _hint_text(game, game.hint(techniques=techniques), kind)
        else:
            text = _explanation_text(game, explain(game, techniques=techniques), kind)
    except (MalformedPuzzleError, MultipleSolutionsError, NoSolutionError) as error:
        say(f"{place}: {error}")
        return SOME_FAILED
    with Target(arguments.output, read.identities) as output:
        output.write(text.encode())
    return ALL_WELL


def _hint_text(game: Game, step: Step | None, kind: str) -> str:
    if kind == "line":
        return f"{step or FULL}\n"
    if kind == "json":
        return json.dumps(step and step.to_dict()) + "\n"
    if kind == "html":
        raise OptionError("a hint is drawn as svg; explain writes a page of every step")
    from fastsudoku.rendering.svg import to_svg

    return to_svg(game.puzzle, step=step, solution=step is None)


def _explanation_text(game: Game, steps: list[Step], kind: str) -> str:
    if kind == "line":
        return numbered(steps, is_scored=False) + "\n"
    if kind == "json":
        return json.dumps([step.to_dict() for step in steps]) + "\n"
    from fastsudoku.rendering.svg import steps_svg
    from fastsudoku.rendering.walkthrough import walkthrough_html

    return (steps_svg if kind == "svg" else walkthrough_html)(game.puzzle, steps)
