name: tests

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11", command: .ci/run }
          - { os: ubuntu-latest, python: "3.12", command: make test-all }
          - { os: ubuntu-latest, python: "3.14", command: make test }
          - { os: macos-latest, python: "3.12", command: make test }
          - { os: windows-latest, python: "3.12", command: make test }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      PYTHON: python
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Windows'
        run: choco install make
      - name: Install Chromium
        run: |
          python -m pip install -c constraints.txt playwright
          python -m playwright install --with-deps chromium
          python - >> "$GITHUB_ENV" <<'END'
          from playwright.sync_api import sync_playwright
          with sync_playwright() as playwright:
              print(f"WORDLAB_BROWSER={playwright.chromium.executable_path}")
          END
      - run: ${{ matrix.command }}
