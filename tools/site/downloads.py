"""The makers' own packages, from npm and PyPI, kept in a folder so that each is fetched once."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

BROWSER = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]


def npm_package(name: str, version: str, cache: Path) -> Path:
    """The folder of an unpacked npm package."""
    folder = cache / f"{name}-{version}"
    if not folder.exists():
        npm = shutil.which("npm") or sys.exit("The site's build needs npm. Install Node.js.")
        subprocess.run([npm, "pack", "--silent", f"{name}@{version}"], cwd=cache, check=True)
        with tarfile.open(cache / f"{name}-{version}.tgz") as archive:
            archive.extractall(cache / "unpacked")
        (cache / "unpacked" / "package").rename(folder)
    return folder


def wheels(versions: dict[str, str], cache: Path) -> dict[str, Path]:
    """A wheel that a browser can run, for each package."""

    def find(name: str) -> Path | None:
        start = f"{name.replace('-', '_')}-{versions[name]}-"
        return next((p for p in cache.glob("*.whl") if p.name.lower().startswith(start)), None)

    if missing := [f"{name}=={versions[name]}" for name in versions if not find(name)]:
        pip = [
            sys.executable,
            "-m",
            "pip",
            "download",
            "--quiet",
            "--no-deps",
            "--dest",
            str(cache),
        ]
        subprocess.run([*pip, "--only-binary", ":all:", *BROWSER, *missing], check=True)
    return {name: find(name) or sys.exit(f"No wheel of {name} was found.") for name in versions}
