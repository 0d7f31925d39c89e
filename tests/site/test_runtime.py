"""The build's choice of numpy, pandas and matplotlib, against a mock distribution on loopback."""

import json

import pytest

from tools.site import runtime
from tools.site.downloads import sha256

from .serving import hosting

NEEDS = {"numpy": [], "pandas": ["numpy", "python_dateutil"], "matplotlib": ["numpy", "pillow"]}
RELEASE = [*NEEDS, "python-dateutil", "pillow"]
OTHERS = """scipy networkx micropip ipython jedi markupsafe platformdirs tqdm cloudpickle
    typing-extensions traitlets""".split()


@pytest.fixture
def distribution(tmp_path):
    with hosting(tmp_path) as host:
        host.instead = {f"{name}.whl": f"{name} of the release".encode() for name in RELEASE}
        yield host


@pytest.fixture
def build(tmp_path, distribution, monkeypatch):
    """Builds, and gives what a browser would get for each package: bytes, or an outside address."""

    def from_pypi(versions, cache):
        for name in versions:
            (cache / f"{name}.whl").write_text(f"{name} of PyPI")
        return {name: cache / f"{name}.whl" for name in versions}

    monkeypatch.setattr(runtime, "wheels", from_pypi)
    monkeypatch.setattr(runtime, "_own_wheels", lambda *_: {})
    packages = {
        name: {
            "file_name": f"{name}.whl",
            "sha256": sha256(f"{name} of the release".encode()),
            "depends": NEEDS.get(name, []),
            "version": "1",
        }
        for name in RELEASE + OTHERS
    }
    (tmp_path / "pyodide-lock.json").write_text(json.dumps({"packages": packages}))
    (tmp_path / "pyodide.mjs").touch()

    def built(name="site", fetch=True):
        out, given = tmp_path / name, {}
        runtime.build(tmp_path, tmp_path, distribution.url, out, tmp_path, fetch=fetch)
        for key, package in json.loads((out / "pyodide-lock.json").read_text())["packages"].items():
            given[key] = package["file_name"]
            if "://" not in given[key]:
                given[key] = (out / given[key]).read_text()
                assert sha256(given[key].encode()) == package["sha256"]
        return given

    return built


def test_the_site_serves_the_releases_own_files_and_fetches_them_once(build, distribution):
    given = build()
    assert all(given[name] == f"{name} of the release" for name in RELEASE)
    assert "numpy-alone" not in given and given["scipy"] == f"{distribution.url}scipy.whl"
    distribution.failing = "."
    assert build("again") == given


@pytest.mark.parametrize("fault", ["blocked", "one is missing", "one is altered", "not asked"])
def test_short_of_that_it_serves_none_of_them_and_says_so(build, distribution, fault, capsys):
    distribution.failing = {"blocked": ".", "one is missing": "pillow"}.get(fault)
    if fault == "one is altered":
        distribution.instead["pandas.whl"] = b"pandas of another release"
    given = build(fetch=fault != "not asked")
    assert all(given[name] == f"{distribution.url}{name}.whl" for name in RELEASE)
    assert given["numpy-alone"] == "numpy of PyPI"
    assert f"matplotlib from {distribution.url}" in capsys.readouterr().err
    assert bool(distribution.asked) == (fault != "not asked")
