"""Sphinx's settings for `make docs`, which builds these pages and the reference as a searchable site."""

import fastsudoku

project = "fastsudoku"
release = fastsudoku.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.autosummary", "sphinx.ext.napoleon"]

html_theme = "furo"
html_title = f"fastsudoku {release}"
html_show_copyright = False
myst_heading_anchors = 4

default_role = "code"  # docstrings put code between single backticks, as Markdown does
napoleon_use_ivar = True
napoleon_use_rtype = False
autodoc_typehints = "none"  # each docstring says what its arguments take, more plainly than the aliases do
autodoc_member_order = "bysource"
templates_path = ["templates"]
exclude_patterns = ["templates"]
