"""The makers' own packages, kept in a folder so that each is fetched once."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

BROWSER = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"The site's build needs {name}. Install Node.js.")


def npm_package(name: str, version: str, cache: Path) -> Path:
    """The folder of an unpacked npm package."""
    folder = cache / f"{name.rpartition('/')[2]}-{version}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            pack = [program("npm"), "pack", "--silent", f"{name}@{version}"]
            subprocess.run(pack, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
                archive.extractall(scratch)
            Path(scratch, "package").rename(folder)
    return folder


def wheels(versions: dict[str, str], cache: Path) -> dict[str, Path]:
    """A wheel from PyPI that a browser can run, for each package."""

    def find(name: str) -> Path | None:
        start = f"{name.replace('-', '_')}-{versions[name]}-"
        return next((p for p in cache.glob("*.whl") if p.name.lower().startswith(start)), None)

    if missing := [f"{name}=={versions[name]}" for name in versions if not find(name)]:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", f"--dest={cache}"]
        subprocess.run([*pip, "--only-binary", ":all:", *BROWSER, *missing], check=True)
    return {name: find(name) or sys.exit(f"No wheel of {name} was found.") for name in versions}


def checked_file(address: str, checksum: str, cache: Path) -> Path:
    """The file at `address`. Raises OSError if it does not come, or has another SHA-256."""
    path = cache / checksum / address.rpartition("/")[2]
    if not path.exists() or sha256(path.read_bytes()) != checksum:
        try:
            with urlopen(address, timeout=30) as reply:
                content = reply.read()
        except (OSError, HTTPException) as error:
            raise OSError(f"{address} could not be fetched ({error})") from error
        if sha256(content) != checksum:
            raise OSError(f"{address} is not the file that Pyodide's lock file lists")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    return path


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
