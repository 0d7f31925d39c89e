"""Moving a finished site into its folder."""

import shutil
import sys
from pathlib import Path


def publish(site: Path, out: Path) -> None:
    """Put `site` in the place of the last build. Other files, such as CNAME or .git, stay."""
    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    listing = out / ".built"
    if listing.exists():
        built = set(listing.read_text("utf-8").splitlines())
        if others := [name for name in names if name not in built and (out / name).exists()]:
            sys.exit(f"{out / others[0]} is not from an earlier build. Move it, and build again.")
        for path in list(out.rglob("*")):
            if path.relative_to(out).as_posix() in built:
                path.unlink()
    out.mkdir(parents=True, exist_ok=True)
    listing.write_text("\n".join(names), "utf-8")
    shutil.copytree(site, out, dirs_exist_ok=True)
