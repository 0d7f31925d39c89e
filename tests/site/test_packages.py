"""Where a browser gets numpy, pandas and matplotlib, against a mock of Pyodide's distribution."""

import json

import pytest

from tests import browser
from tools.site.archives import zipped
from tools.site.downloads import sha256

from .lab import address, finish, run, sees, start
from .serving import LOCK

pytestmark = [pytest.mark.site, pytest.mark.browser]


@pytest.fixture
def release(site, distribution):
    """Makes the site one whose build did not fetch. The mock's packages say where they are from."""
    lock = json.loads(site.instead[LOCK])
    packages = lock["packages"]
    alone = packages["numpy"] | {"name": "numpy-alone", "imports": []}
    packages.setdefault("numpy-alone", alone)
    for name in ["numpy", "pandas", "matplotlib"]:
        file = f"{name}-1-py3-none-any.whl"
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n".encode()
        wheel = zipped({f"{name}.py": b"mock = True", f"{name}-1.dist-info/METADATA": metadata})
        distribution.instead[file] = wheel
        packages[name] |= {"file_name": distribution.url + file, "sha256": sha256(wheel)}
        packages[name]["depends"] = [] if name == "numpy" else ["numpy"]
    site.instead[LOCK] = json.dumps(lock).encode()
    return distribution


def test_all_three_come_from_the_release_and_a_failure_can_be_tried_again(page, site, release):
    browser.open_notebook(page, address(site, "en/00_tour.ipynb"))
    assert run(page, "import pandas, numpy; print(numpy.mock, pandas.mock)") == "True True\n"
    assert not [name for name in site.asked if "numpy" in name]

    whole = release.instead.copy()
    release.instead["matplotlib-1-py3-none-any.whl"] = zipped({"matplotlib.py": b"altered = 1"})
    assert f"matplotlib could not be downloaded from {release.name}" in run(
        page, "import matplotlib"
    )
    release.instead = whole
    assert run(page, "%pip install matplotlib", "import matplotlib as m; print(m.mock)") == "True\n"


def test_a_blocked_release_is_named_and_never_mixed_with_the_sites_numpy(page, site, release):
    release.held = "."  # a filter that never answers
    browser.open_notebook(page, address(site, "fr/00_tour.ipynb"))
    start(page, "import wordlab as wl, numpy; print(hasattr(numpy, 'mock'))", "import matplotlib")
    sees(page.locator("#wordlab-bar"), "Téléchargement")
    said = finish(page)
    assert said.startswith(f"False\nmatplotlib n’a pas pu être téléchargé depuis {release.name}")
    assert "Les jeux et les projets fonctionnent" in said and len(said) < 400

    release.held = None  # too late for this Python
    for code in ["import pandas", "%pip install pandas", "wl.live(print)"]:
        assert release.name in run(page, code)
    assert list(release.asked) == ["numpy-1-py3-none-any.whl"]
    for code in ["import gensim", "%pip install gensim"]:
        assert run(page, code).startswith("Il n’y a pas de module nommé gensim")

    hidden = "print(__import__('networkx').__name__)"
    assert "Relancez-la" in run(page, hidden) and run(page, hidden) == "networkx\n"

    site.failing = "words.txt"
    said = run(page, load := "print(len(wl.Lexicon.load('en')) > 0)")
    assert said.startswith("words.txt.gz could not be downloaded") and len(said) < 200
    site.failing = None
    assert run(page, load) == "True\n"


def test_a_package_whose_needs_failed_gets_them_at_the_next_run(page, site):
    browser.open_notebook(page, address(site, "en/00_tour.ipynb"))
    site.failing = "numpy"
    assert run(page, "import wordlab").startswith("numpy could not be downloaded")
    site.failing = None
    assert run(page, "import wordlab; print(wordlab.fold('Été'))") == "ete\n"
