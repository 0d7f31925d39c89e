"""A first visit to the page of games, up to the first move, against the site of the release."""

import io
import subprocess
import tarfile
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from tests import browser
from tests.site.serving import hosting

from .measure import compare

ROOT = Path(__file__).resolve().parent.parent
RELEASE, ROUNDS = "3ceed00", 3
# In English alone, which saves running the other editions, and does not change this page.
BUILD = "import tools.site.__main__ as it; it.LANGUAGE_NAMES = {'en': 'English'}; it.main()"


class Visit(NamedTuple):
    seconds: float
    processor: float  # seconds, in all the browser's processes
    megabytes: float


def released_site() -> Path:
    site = ROOT / "build" / f"site-{RELEASE}"
    if not site.exists():
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with (
            tempfile.TemporaryDirectory() as copy,
            tarfile.open(fileobj=io.BytesIO(archive)) as tar,
        ):
            tar.extractall(copy)
            subprocess.run(
                [ROOT / ".venv-site/bin/python", "-c", BUILD, site], cwd=copy, check=True
            )
    return site


def processor_time() -> float:
    return sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children(recursive=True))


def first_move(site: Path) -> Visit:
    with hosting(site) as host, browser.chromium() as chromium:
        page = browser.new_page(chromium)
        began, used = time.perf_counter(), processor_time()
        page.goto(f"{host.url}en/play.html")
        games: Any = page.frames[-1]  # the release's are in a frame
        games.get_by_role("button", name="Hint").click()
        word = games.locator(".wl-note b").first.inner_text()
        games.locator(".wl-entry input").fill(word)
        games.locator(".wl-entry input").press("Enter")
        games.locator(".wl-board", has_text=word).wait_for()
        megabytes = sum(host.asked.values()) / 1e6
        return Visit(time.perf_counter() - began, processor_time() - used, megabytes)


def main() -> None:
    if not (ROOT / "site").exists():
        return print("Run `make site` first.")
    sites = [ROOT / "site", released_site()]
    rounds = [[first_move(site) for site in sites] for _ in range(ROUNDS)]
    ours, theirs = (Visit(*map(min, zip(*visits))) for visits in zip(*rounds))
    compare("to the first move", ours.seconds, RELEASE, theirs.seconds, target=2)
    compare("its processor time", ours.processor, RELEASE, theirs.processor)
    print(f"downloaded: {ours.megabytes:.1f} MB, {RELEASE} {theirs.megabytes:.1f} MB")


if __name__ == "__main__":
    main()
