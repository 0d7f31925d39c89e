"""In a browser, a large data file is downloaded when it is first used.

The static site's copy of wordlab holds, in place of each such file, a small NAME.remote with its
address. Any other installation has the files themselves, and never uses the network.
"""

from pathlib import Path

from .i18n import _


def fetch_if_listed(path: Path) -> None:
    """Download `path` if it is missing and its address is known. Raises OSError on a failure."""
    address = Path(f"{path}.remote")
    if path.exists() or not address.exists():
        return
    import js
    import pyodide_js

    failure = _(
        "{name} could not be downloaded. Check the connection and try again, or reload the page.",
        name=path.name,
    )
    request = js.XMLHttpRequest.new()
    request.open("GET", pyodide_js.lockfileBaseUrl + address.read_text(), False)  # False: wait
    request.responseType = "arraybuffer"
    try:
        request.send()
    except Exception as error:  # JavaScript's, when there is no network
        raise OSError(failure) from error
    if request.status != 200:
        raise OSError(failure)
    path.write_bytes(request.response.to_bytes())
