"""Solving as a person does: ratings, explanations and hints. The techniques themselves are in csrc/logic."""
