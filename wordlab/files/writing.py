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
        with suppress(OSError):
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
