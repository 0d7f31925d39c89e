name: tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11" }
          - { os: ubuntu-latest, python: "3.14" }
          - { os: macos-latest, python: "3.12" }
          - { os: windows-latest, python: "3.12" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install -c constraints.txt -e '.[test]'
      - name: Install Chromium
        run: |
          python -m playwright install --with-deps chromium
          python - >> "$GITHUB_ENV" <<'END'
          from playwright.sync_api import sync_playwright
          with sync_playwright() as playwright:
              print(f"WORDLAB_BROWSER={playwright.chromium.executable_path}")
          END
      - if: matrix.python == '3.11'
        run: ruff check && ruff format --check && mypy
      - run: python -m pytest -n 2 --dist loadfile -m "not site"
      - run: python -m tools.check_install wheel
