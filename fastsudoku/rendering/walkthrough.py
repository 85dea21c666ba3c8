"""A self-contained HTML page that steps through the pictures of an explanation."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from fastsudoku.rendering.svg import step_svg, to_svg
from fastsudoku.rendering.titles import mended_title

if TYPE_CHECKING:
    from fastsudoku.logic.steps import Step
    from fastsudoku.puzzle import Puzzle

_STYLE = """
body { font: 17px/1.45 system-ui, sans-serif; color: #1b1f27; background: #fff; max-width: 40rem;
  margin: 1rem auto; padding: 0 1rem }
h1 { font-size: 1.3rem }
nav:not([hidden]) { display: flex; gap: .6rem }
select { flex: 1; min-width: 0 }
button, select { font: inherit; padding: .3rem .7rem }
figure { margin: 1rem 0 }
svg { width: 100%; height: auto; max-height: 72vh }
"""

# Without scripts, the page shows every step, one below another.
_SCRIPT = """
const figures = [...document.querySelectorAll("figure")];
const [back, list, next] = document.querySelector("nav").children;
figures.forEach(figure => list.add(new Option(figure.dataset.name)));
function show(wanted) {
  const index = list.selectedIndex = Math.min(Math.max(wanted, 0), figures.length - 1);
  figures.forEach((figure, number) => figure.hidden = number != index);
  back.disabled = index == 0;
  next.disabled = index == figures.length - 1;
}
back.onclick = () => show(list.selectedIndex - 1);
next.onclick = () => show(list.selectedIndex + 1);
list.onchange = () => show(list.selectedIndex);
onkeydown = event => {
  const move = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (move && event.target != list && !event.altKey) show(list.selectedIndex + move);
};
list.parentNode.hidden = false;
show((parseInt(location.hash.slice(1)) || 1) - 1);
"""


def _figure(name: str, picture: str, caption: str) -> str:
    return (
        f'<figure data-name="{escape(name)}">\n{picture}<figcaption>{escape(caption)}</figcaption></figure>'
    )


def walkthrough_html(puzzle: Puzzle, steps: Sequence[Step]) -> str:
    """Returns the page, with a picture for each step and a last one of the solution."""
    title = escape(mended_title(puzzle.title or "", 200) or "Sudoku, step by step")
    figures = [
        _figure(f"Step {number} of {len(steps)}: {step.technique}", step_svg(puzzle, step), step.text)
        for number, step in enumerate(steps, 1)
    ]
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title>\n<style>{_STYLE}</style>\n<h1>{title}</h1>",
            '<nav hidden><button>Back</button><select aria-label="Step"></select><button>Next</button></nav>',
            '<main aria-live="polite">',
            *figures,
            _figure("The solution", to_svg(puzzle, solution=True, title=""), "Solved."),
            f"</main>\n<script>{_SCRIPT}</script>\n</html>\n",
        ]
    )
