"""Write text files whose bytes depend on their lines alone."""

import gzip
from collections.abc import Iterable
from pathlib import Path


def write_lines(path: Path, header: str, lines: Iterable[str]) -> None:
    text = "".join(f"{line}\n" for line in (f"# {header}", *lines)).encode()
    path.write_bytes(gzip.compress(text, mtime=0) if path.suffix == ".gz" else text)
