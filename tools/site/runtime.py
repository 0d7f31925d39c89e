"""Python for the browser: Pyodide, with a lock file that makes `import wordlab` just work.

numpy, pandas and matplotlib are compiled against each other, so the lock file names only those of
one Pyodide release. If the build cannot fetch them, browsers do. The site then also holds numpy's
own build, for the games and for a browser that cannot fetch them either: kernel.js never loads it
beside a package of the release.
"""

import json
import shutil
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import markupsafe
import rapidfuzz

from .archives import Files, files_in, place, wheel
from .downloads import checked_file, sha256, wheels

NUMPY_ALONE = "2.6.0"
SMALL = 2_000  # bytes; a larger data file is fetched at its first use
FROM_RELEASE = ["numpy", "pandas", "matplotlib"]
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
    "wordlab": WORDLAB_NEEDS,
}
Packages = dict[str, dict[str, Any]]


def build(
    root: Path, pyodide: Path, distribution: str, folder: Path, cache: Path, *, fetch: bool
) -> dict[str, Path]:
    """Write Pyodide into `folder`, with the wordlab at `root`. Return the wheels that it serves."""
    folder.mkdir(parents=True)
    for file in [*pyodide.glob("pyodide.asm.*"), pyodide / "pyodide.mjs", *pyodide.glob("*.zip")]:
        shutil.copy(file, folder)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    packages: Packages = lock["packages"]
    for package in packages.values():
        package["file_name"] = f"{distribution.rstrip('/')}/{package['file_name']}"
    for name, needs in UNLISTED.items():
        own = {"name": name, "version": version(name), "imports": [name], "depends": needs}
        packages[name] = packages["micropip"] | own
    packages["wordlab"]["imports"].append("wordlab_kit")
    packages["networkx"]["depends"] = []  # it needs none of them until it draws

    files = release_wheels(packages, cache) if fetch else {}
    if not files:
        print(
            f"Browsers will fetch numpy, pandas and matplotlib from {distribution}. Where that is "
            "blocked, the games, the checks and the projects work, and the chapters do not.",
            file=sys.stderr,
        )
        alone = {"name": "numpy-alone", "version": NUMPY_ALONE, "imports": []}
        packages["numpy-alone"] = packages["numpy"] | alone
        files["numpy-alone"] = wheels({"numpy": NUMPY_ALONE}, cache)["numpy"]
    files |= _own_wheels(root, folder, cache)
    plain = with_needs([*KERNEL_NEEDS, "wordlab", "networkx"], packages) - {"numpy", *files}
    files |= wheels({name: packages[name]["version"] for name in sorted(plain)}, cache)
    for name, path in files.items():
        content = path.read_bytes()
        address = place(path.name, content, folder)
        packages[name] |= {"file_name": address, "sha256": sha256(content)}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return files


def release_wheels(packages: Packages, cache: Path) -> dict[str, Path]:
    """The release's numpy, pandas and matplotlib with all that they need, or else none of them."""
    try:
        return {
            name: checked_file(packages[name]["file_name"], packages[name]["sha256"], cache)
            for name in sorted(with_needs(FROM_RELEASE, packages))
        }
    except OSError as error:
        print(f"{error}.", file=sys.stderr)
        return {}


def with_needs(names: Iterable[str], packages: Packages) -> set[str]:
    names = [name.replace("_", "-") for name in names]
    return set(names).union(*(with_needs(packages[n]["depends"], packages) for n in names))


def _own_wheels(root: Path, folder: Path, cache: Path) -> dict[str, Path]:
    contents = {"wordlab": wordlab_files(root, folder)}
    for library in (markupsafe, rapidfuzz):  # no wheel for browsers, but their Python runs alone
        contents[library.__name__] = files_in(Path(library.__path__[0]), "*.py")
    (cache / "made").mkdir(exist_ok=True)
    return {name: wheel(name, files, cache / "made") for name, files in contents.items()}


def wordlab_files(root: Path, folder: Path) -> Files:
    """Both packages. The data files go into `folder`, and wordlab keeps their addresses."""
    files = files_in(root / "wordlab") | files_in(root / "wordlab_kit")
    for name, content in files_in(root / "data").items():
        if len(content) > SMALL:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
            checksum = sha256(content)
            listing = f"{name}?{checksum[:8]} {checksum} {len(content)}"
            name, content = f"{name}.remote", listing.encode()
        files[f"wordlab/{name}"] = content
    return files
