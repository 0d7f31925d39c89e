from pathlib import Path

import pytest
from hypothesis import settings

import wordlab as wl

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

ROOT = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def reference():
    """Other people's files with known answers. They cannot ship, so most checkouts lack them."""
    folder = ROOT.parent / "shared" / "reference"
    if not folder.is_dir():
        pytest.skip("the reference files are not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def french():
    return wl.Lexicon.load("fr")


@pytest.fixture(scope="session")
def french_vectors():
    return wl.Vectors.load("fr")


@pytest.fixture
def write_and_load(tmp_path):
    def load(kind, name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return kind.load(path, **options)

    return load


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORDLAB_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
