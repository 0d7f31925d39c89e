"""The page of games: the notebooks' panels, on a Python of their own, with no Jupyter.

Most of Python's start is spent compiling its modules, so this page's are compiled in advance.
"""

import re
from pathlib import Path

import anywidget

from .archives import Files, compiled, place, unzipped
from .downloads import npm_package

WIDGETS, REQUIREJS = "1.0.15", "2.3.7"  # the first goes with ipywidgets 8.1
LIBRARIES = "anywidget comm ipywidgets markupsafe platformdirs polib psygnal rapidfuzz".split()
LIBRARIES += ["traitlets", "typing-extensions"]
_UNUSED = re.compile(
    r"/tests/|\.(pyi|pxd|h|a|c)$"
    r"|^numpy/(f2py|testing|random|fft|polynomial|_pyinstaller)/|_tests\..*so$"
    r"|^anywidget/(lab|nb)extension/|^anywidget-.*\.data/"
    r"|^wordlab_kit/(cli|editions|figures|league|marking)/"
    r"|^(_pyrepl|multiprocessing|pydoc_data|unittest|wsgiref|xml|xmlrpc)/"
)


def build(wheels: dict[str, Path], pyodide: Path, site: Path, cache: Path) -> dict[str, str | int]:
    """Write the page's downloads into `site`/games. Return their addresses, and Python's size."""
    numpy = wheels.get("numpy") or wheels["numpy-alone"]
    archives = {
        "stdlib": _used(pyodide / "python_stdlib.zip"),
        "libraries": _used(numpy, *(wheels[name] for name in LIBRARIES)),
        "wordlab": _used(wheels["wordlab"])
        | {"games.py": (Path(__file__).with_name("browser") / "games.py").read_bytes()},
    }
    files = {f"{name}.zip": compiled(files, pyodide, cache) for name, files in archives.items()}
    size = sum(map(len, files.values())) + (pyodide / "pyodide.asm.wasm").stat().st_size
    scripts = {
        "require.js": npm_package("requirejs", REQUIREJS, cache) / "require.js",
        "widgets.js": npm_package("@jupyter-widgets/html-manager", WIDGETS, cache)
        / "dist/libembed-amd.js",
        "anywidget.js": Path(anywidget.__path__[0], "nbextension", "index.js"),
    }
    files |= {name: path.read_bytes() for name, path in scripts.items()}
    addresses = {
        Path(name).stem: f"../games/{place(name, content, site / 'games')}"
        for name, content in files.items()
    }
    return {**addresses, "size": size}


def _used(*archives: Path) -> Files:
    files = {name: content for path in archives for name, content in unzipped(path).items()}
    return {name: content for name, content in files.items() if not _UNUSED.search(name)}
