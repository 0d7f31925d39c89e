from tests.panels.conftest import address, chromium, course  # noqa: F401
