"""Solving as a person does: ratings, explanations and hints. The techniques are in csrc/logic."""
