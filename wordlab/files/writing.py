"""Writing a file so that no failure leaves half of it."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    """Write under a name of our own, then rename: others see the old file or the new, whole."""
    draft = path.with_suffix(f".{uuid.uuid4().hex}.part")
    try:
        draft.write_bytes(content)
        with suppress(OSError), draft.open("rb+") as file:
            os.fsync(file.fileno())  # or a power cut could leave the new name on an empty file
        with suppress(OSError):
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def is_vacant(path: Path) -> bool:
    """Is there nothing to lose at `path`: no file, or an empty one?"""
    return not os.path.lexists(path) or (os.path.isfile(path) and os.path.getsize(path) == 0)
