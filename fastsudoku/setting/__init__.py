"""Answers to the questions of a setter, who adds clues one at a time to a puzzle that is not yet finished."""
