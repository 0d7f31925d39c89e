import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import wordlab as wl

PACKAGE = Path(wl.__file__).parent
# A part may import itself and the layers before its own. So no game imports another.
LAYERS = [
    "i18n limits remote",
    "wording watchdog",
    "errors",
    "text bundled game",
    "readers letter_index",
    "lexicon",
    "vectors",
    "ladder rack clues pot spelling",
    "arena",
    "plots narration",
    "panels course",
    "cli",
    "__init__ __main__",
]
LEVEL = {part: level for level, layer in enumerate(LAYERS) for part in layer.split()}


def modules():
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        yield parts, ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def test_imports_point_one_way():
    crossings = set()
    for parts, nodes in modules():
        for node in nodes:
            if isinstance(node, ast.ImportFrom):
                package = ".".join(["wordlab", *parts[:-1]])
                base = resolve_name("." * node.level + (node.module or ""), package)
                for names in (f"{base}.{alias.name}".split(".") for alias in node.names):
                    if names[0] == "wordlab" and names[1] != parts[0]:
                        crossings.add((parts[0], names[1]))
    assert ("pot", "lexicon") in crossings
    assert [(a, b) for a, b in sorted(crossings) if LEVEL[a] <= LEVEL[b]] == []


def test_engines_do_not_print():
    for parts, nodes in modules():
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        assert LEVEL[parts[0]] >= LEVEL["plots"] or "print" not in names, parts


def test_importing_and_loading_need_no_slow_library():
    slow = {"gensim", "pandas", "matplotlib", "networkx", "ipywidgets", "scipy"}
    code = "import sys, wordlab; wordlab.Lexicon.load('en'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded and slow.isdisjoint(loaded)


def test_every_public_name_exists():
    assert all(getattr(wl, name) for name in wl.__all__)
    assert not hasattr(wl, "nothing")
