"""Zip files for the browser: wheels, and Python that is compiled in advance."""

import subprocess
import tempfile
import zipfile
from importlib.metadata import version
from io import BytesIO
from pathlib import Path

from .downloads import program, sha256

Files = dict[str, bytes]


def files_in(folder: Path, pattern: str = "*") -> Files:
    """Each file's content, by its path from the folder's own name on."""
    return {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob(pattern))
        if path.is_file() and "__pycache__" not in path.parts
    }


def zipped(files: Files) -> bytes:
    """The same files give the same bytes, so that browsers keep what has not changed."""
    with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def wheel(name: str, files: Files, folder: Path) -> Path:
    """A wheel of `files`, under the version of `name` that is installed here."""
    stem = f"{name}-{version(name)}"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version(name)}\n"
    path = folder / f"{stem}-py3-none-any.whl"
    path.write_bytes(zipped({**files, f"{stem}.dist-info/METADATA": metadata.encode()}))
    return path


def compiled(files: Files, pyodide: Path, cache: Path) -> bytes:
    """A zip of `files` with each .py replaced by its bytecode, as that Pyodide compiles it."""
    sources, script = zipped(files), Path(__file__).with_name("compile.mjs")
    saved = cache / f"compiled-{pyodide.name}-{sha256(sources + script.read_bytes())}.zip"
    if not saved.exists():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            Path(scratch, "in.zip").write_bytes(sources)
            start = (pyodide / "pyodide.mjs").as_uri()
            subprocess.run([program("node"), script, start], cwd=scratch, check=True)
            saved.write_bytes(zipped(unzipped(Path(scratch, "out.zip"))))
    return saved.read_bytes()


def place(name: str, content: bytes, folder: Path) -> str:
    """Write a file under its checksum, so that no cache serves an older one. Return its address."""
    path = folder / sha256(content)[:8] / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path.relative_to(folder).as_posix()
