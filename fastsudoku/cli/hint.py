"""Give the easiest next step of each puzzle, or of a game that was saved as JSON."""

import json
import os
from argparse import ArgumentParser, Namespace
from contextlib import closing
from typing import Any

from fastsudoku.cli import ALL_WELL, SOME_FAILED, explain, say
from fastsudoku.cli.common import source_of
from fastsudoku.errors import MalformedPuzzleError, MultipleSolutionsError, NoSolutionError
from fastsudoku.formats.readers import TypedPuzzle
from fastsudoku.formats.streams import Stream
from fastsudoku.formats.target import Target
from fastsudoku.logic.game import FORMAT, Game
from fastsudoku.pipeline.jobs.explaining import FULL, HintJob

_HEAD = 1 << 20


def add_arguments(parser: ArgumentParser) -> None:
    explain.add_arguments(parser, ("svg",))


def run(arguments: Namespace) -> int:
    source = source_of(arguments.input, arguments.symbols)
    with closing(Stream(source)) as stream:
        form = _game_form(stream)
        if form is not None:
            return _hint_game(form, stream, arguments)
        opens_again = isinstance(source, TypedPuzzle) or stream.is_folder or os.path.isfile(stream.path or "")
        rest = None if opens_again else stream
        if explain.output_format(arguments) == "svg":
            return explain.draw_steps(arguments, rest, only_first=True)
        return explain.tell_steps(arguments, HintJob, rest)


def _game_form(stream: Stream) -> Any:
    """None unless the input is a game. Nothing is taken from the stream."""
    head = stream.peek(_HEAD)
    try:
        form = json.loads(head)
    except (ValueError, RecursionError) as error:
        if f'"{FORMAT}"'.encode() in head:
            raise stream.refuse(f"a saved game is one JSON object, and this is not ({error})") from None
        return None
    is_game = isinstance(form, dict) and (form.get("format") == FORMAT or form.keys() & {"entries", "marks"})
    return form if is_game else None


def _hint_game(form: Any, stream: Stream, arguments: Namespace) -> int:
    try:
        game = Game.from_dict(form)
        step = game.hint(techniques=arguments.techniques)
    except (MalformedPuzzleError, MultipleSolutionsError, NoSolutionError) as error:
        say(f"{stream.name}: {error}")
        return SOME_FAILED
    kind = explain.output_format(arguments)
    if kind == "svg":
        from fastsudoku.rendering.svg import to_svg

        text = to_svg(game.puzzle, step=step, solution=step is None)
    elif kind in ("json", "jsonl"):
        text = json.dumps(step and step.to_dict()) + "\n"
    elif arguments.to in (None, "line"):
        text = f"{step or FULL}\n"
    else:
        raise ValueError(f"the hint for a game is written as line, json or svg, not {kind}")
    with Target(arguments.output, stream.identities) as output:
        output.write(text.encode())
    return ALL_WELL
