import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import wordlab as wl

ROOT = Path(wl.__file__).parent.parent
# A part may import itself and the layers before its own. So no game imports another.
LAYERS = {
    "wordlab": [
        "i18n limits",
        "errors remote",
        "arguments sealed",
        "text bundled letter_sets",
        "files letter_index languages",
        "lexicon",
        "game vectors",
        "ladder rack clues pot spelling",
    ],
    "wordlab_kit": [
        "blame printing child",
        "watchdog markup",
        "plots narration recording editions",
        "hand_ins",
        "league panels marking figures",
        "marker",
        "cli",
    ],
}
ORDER = [
    [f"{package}.{part}" for part in layer.split()]
    for package, layers in LAYERS.items()
    for layer in layers
]
LEVEL = {part: level for level, layer in enumerate(ORDER) for part in layer}


def modules(package):
    for path in sorted((ROOT / package).rglob("*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        yield parts, list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def imports(parts, nodes):
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
            yield from (f"{base}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_point_one_way():
    crossings = set()
    for parts, nodes in [*modules("wordlab"), *modules("wordlab_kit")]:
        own = ".".join(parts[:2])
        others = {".".join(name.split(".")[:2]) for name in imports(parts, nodes)}
        if not parts[1].startswith("__"):
            crossings |= {(own, other) for other in others - {own} if other.startswith("wordlab")}
    assert ("wordlab.pot", "wordlab.lexicon") in crossings
    assert [(a, b) for a, b in sorted(crossings) if LEVEL[a] <= LEVEL.get(b, -1)] == []


def test_the_engines_do_not_print_or_draw_or_start_a_process():
    banned = {"matplotlib", "ipywidgets", "IPython", "subprocess", "multiprocessing"}
    for parts, nodes in modules("wordlab"):
        assert "print" not in {node.id for node in nodes if isinstance(node, ast.Name)}, parts
        assert banned.isdisjoint(name.split(".")[0] for name in imports(parts, nodes)), parts


def test_importing_and_loading_need_no_slow_library():
    slow = {"gensim", "pandas", "matplotlib", "networkx", "ipywidgets", "scipy", "wordlab_kit"}
    code = "import sys, wordlab; wordlab.Lexicon.load('en'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded and slow.isdisjoint(loaded)


def test_every_public_name_exists():
    assert all(getattr(wl, name) for name in wl.__all__)
    assert not hasattr(wl, "nothing")
