"""gensim for the tests that compare with it. They skip where it has no build."""

import pytest


def datapath(name):
    return pytest.importorskip("gensim.test.utils").datapath(name)


def keyed_vectors():
    return pytest.importorskip("gensim.models").KeyedVectors
