"""Python for the browser: Pyodide, with a lock file that makes `import wordlab` just work.

The site serves all that the games, the checks and the projects need. The lock file sends any other
import, such as the chapters' pandas and matplotlib, to Pyodide's official distribution.
"""

import hashlib
import json
import shutil
import zipfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

import markupsafe
import rapidfuzz
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_VERSION

from .downloads import npm_package, wheels

NUMPY = "2.6.0rc1"  # the only release that numpy's makers have built for this Pyodide
SMALL = 20_000  # bytes; a larger data file is fetched at its first use
KERNEL_NEEDS = ["micropip", "ipython", "jedi"]
WORDLAB_NEEDS = (
    "numpy markupsafe platformdirs tqdm cloudpickle anywidget polib rapidfuzz chardet".split()
)
# What Pyodide does not list, with what each needs. The versions are those installed here, since
# a widget's Python must match its JavaScript.
UNLISTED = {
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "ipywidgets": ["comm", "ipython", "traitlets"],
    "chardet": [],
    "comm": [],
    "polib": [],
    "psygnal": [],
    "rapidfuzz": [],
}
Packages = dict[str, dict[str, Any]]


def build(root: Path, folder: Path, cache: Path) -> None:
    """Write Pyodide into `folder`, with the wordlab of the checkout at `root`."""
    pyodide = npm_package("pyodide", PYODIDE_VERSION, cache)
    folder.mkdir(parents=True)
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"):
        shutil.copy(pyodide / name, folder)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    packages: Packages = lock["packages"]
    for package in packages.values():
        package["file_name"] = f"{PYODIDE_CDN_URL}/{package['file_name']}"
    for name, needs in {**UNLISTED, "wordlab": WORDLAB_NEEDS}.items():
        own = {"name": name, "version": version(name), "imports": [name], "depends": needs}
        packages[name] = packages["micropip"] | own
    packages["numpy"]["version"] = NUMPY

    files = {"wordlab": _wheel("wordlab", _wordlab_files(root, folder), cache)}
    for library in (markupsafe, rapidfuzz):  # no wheel for browsers, but their Python runs alone
        name, source = library.__name__, Path(library.__path__[0])
        files[name] = _wheel(name, _files(source, name, "*.py"), cache)
    served = _with_needs([*KERNEL_NEEDS, "wordlab"], packages) - files.keys()
    files |= wheels({name: packages[name]["version"] for name in sorted(served)}, cache)
    for name, wheel in files.items():
        checksum = hashlib.sha256(wheel.read_bytes()).hexdigest()
        # The checksum is in the address too, so that no cache can serve an older file.
        packages[name] |= {"file_name": f"{checksum[:8]}/{wheel.name}", "sha256": checksum}
        (folder / checksum[:8]).mkdir()
        shutil.copy(wheel, folder / checksum[:8])
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def _with_needs(names: list[str], packages: Packages) -> set[str]:
    names = [name.replace("_", "-") for name in names]
    return set(names).union(*(_with_needs(packages[n]["depends"], packages) for n in names))


def _files(folder: Path, prefix: str, pattern: str = "*") -> dict[str, bytes]:
    return {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for path in sorted(folder.rglob(pattern))
        if path.is_file() and "__pycache__" not in path.parts
    }


def _wordlab_files(root: Path, folder: Path) -> dict[str, bytes]:
    """The package. Its large data files go into `folder`, and it keeps their addresses."""
    files = _files(root / "wordlab", "wordlab") | _files(root / "wordlab_kit", "wordlab_kit")
    for name, content in _files(root / "data", "data").items():
        if len(content) > SMALL:
            address = f"{name}?{hashlib.sha256(content).hexdigest()[:8]}"
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
            name, content = f"{name}.remote", address.encode()
        files[f"wordlab/{name}"] = content
    return files


def _wheel(name: str, files: dict[str, bytes], cache: Path) -> Path:
    stem = f"{name}-{version(name)}"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version(name)}\n"
    files = {**files, f"{stem}.dist-info/METADATA": metadata.encode()}
    path = cache / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for member, content in files.items():
            wheel.writestr(zipfile.ZipInfo(member), content, zipfile.ZIP_DEFLATED)
    return path
