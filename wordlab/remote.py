"""In a browser, a data file is downloaded when it is first used.

The static site's copy of wordlab holds, in place of each such file, a small NAME.remote with its
address, checksum and size. Any other installation has the files, and never uses the network.
"""

import hashlib
from pathlib import Path

from .i18n import _


class NotDownloaded(OSError):
    """No WordlabError, so that nothing takes it for a refused move or a file that may be absent."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the code is not at fault."""
        return [str(self)]


def fetch_if_listed(path: Path) -> None:
    """Download `path` if it is missing and its address is known."""
    listing = Path(f"{path}.remote")
    if path.exists() or not listing.exists():
        return
    import wordlab_site  # the page's JavaScript

    address, checksum, size = listing.read_text("utf-8").split()
    content = wordlab_site.download(address, int(size)).to_bytes()
    if hashlib.sha256(content).hexdigest() != checksum:  # nothing came, or a filter's own page
        failure = _(
            "{name} could not be downloaded. "
            "Check the connection and try again, or reload the page.",
            name=path.name,
        )
        raise NotDownloaded(failure)
    path.write_bytes(content)
