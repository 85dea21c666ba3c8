"""Solves puzzles as a person does, to rate them, explain them and give hints.

The public calls are in `rating`, `explaining`, `game` and `trials`. Each gets a solver from `solver`, which
chooses between two compiled engines. A subpackage names each engine's techniques and words its steps:

    classic/    9×9 puzzles without rules, on the scale of Sudoku Explainer (csrc/logic/classic)
    variants/   other sizes and variants, on a shorter scale of our own (csrc/logic/variants)

docs/internals/logic.md describes both engines.
"""
