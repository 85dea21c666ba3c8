"""Grades a model's answers."""
