from tests.panels.conftest import chromium  # noqa: F401
