"""Contracts for import-linter that also see the Cython modules. pyproject.toml registers them.

import-linter builds its graph from .py files alone. These contracts first add each module of `_native/`,
with the imports and cimports of its .pyx, its .pxd and the files that it includes.
"""

import re
from importlib.util import find_spec, resolve_name
from pathlib import Path

from importlinter.contracts.acyclic_siblings import AcyclicSiblingsContract
from importlinter.contracts.layers import LayersContract

NATIVE = "fastsudoku._native"
FROM_IMPORT = re.compile(r"^[ \t]*from[ \t]+([\w.]+)[ \t]+c?import[ \t]+(\([^)]*\)|.*)", re.M)
PLAIN_IMPORT = re.compile(r"^[ \t]*c?import[ \t]+(.*)", re.M)
INCLUDE = re.compile(r"""^[ \t]*include[ \t]+["'](.+)["']""", re.M)


def imports_in(path, package):
    """Yields the dotted name of each thing that a file imports or cimports, with the line's number."""
    text = re.sub(r"#.*", "", path.read_text("utf-8"))
    for match in FROM_IMPORT.finditer(text):
        for name in re.findall(r"\w+|\*", match[2]):
            yield f"{resolve_name(match[1], package)}.{name}", text.count("\n", 0, match.start()) + 1
    for match in PLAIN_IMPORT.finditer(text):
        for name in re.findall(r"[\w.]+", match[1]):
            yield name, text.count("\n", 0, match.start()) + 1
    for name in INCLUDE.findall(text):
        yield from imports_in(path.parent / name, package)


def add_cython_modules(graph, ranks):
    """Adds the Cython modules to the graph. One that `ranks` lists counts as part of another package."""
    root = Path(find_spec("fastsudoku").origin).parent
    files = [*root.glob("_native/*.pyx"), *root.glob("_native/*.pxd")]
    homes = dict(rank.split(" -> ") for rank in ranks)
    compiled = {
        f"{NATIVE}.{path.stem}": f"fastsudoku.{homes[path.stem]}._native_{path.stem}"
        if path.stem in homes
        else f"{NATIVE}.{path.stem}"
        for path in files
    }
    nodes = {module: module for module in graph.modules} | compiled

    def link(importer, name, line):
        while name and name not in nodes:
            name = name.rpartition(".")[0]
        if name and nodes[name] != importer:
            graph.add_import(importer=importer, imported=nodes[name], line_number=line, line_contents=name)

    for node in compiled.values():
        graph.add_module(node)
    for path in files:
        for name, line in imports_in(path, NATIVE):
            link(compiled[f"{NATIVE}.{path.stem}"], name, line)
    for path in root.rglob("*.py"):  # their imports of compiled modules are missing from the graph too
        parts = path.relative_to(root.parent).with_suffix("").parts
        for name, line in imports_in(path, ".".join(parts[:-1])):
            if ".".join(name.split(".")[:3]) in compiled:
                link(".".join(parts).removesuffix(".__init__"), name, line)


class WithCython:
    def check(self, graph, *args, **kwargs):
        add_cython_modules(graph, self.session_options["native_ranks"])
        return super().check(graph, *args, **kwargs)


class Layers(WithCython, LayersContract):
    pass


class AcyclicSiblings(WithCython, AcyclicSiblingsContract):
    pass
