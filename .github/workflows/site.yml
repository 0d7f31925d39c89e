# Publishes the site. In the repository's settings, set Pages > Source to "GitHub Actions".
name: site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: make site setup
      - name: Run every chapter and project, and play the games, in Chromium
        run: |
          .venv/bin/python -m playwright install --with-deps chromium
          WORDLAB_BROWSER=$(find ~/.cache/ms-playwright -type f -name chrome | head -1) \
            .venv/bin/pytest -n 2 tests/site/test_notebooks.py tests/site/test_games.py
        env:
          WORDLAB_PUBLISHING: "1" # a chapter that cannot be run fails, and is not skipped
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
