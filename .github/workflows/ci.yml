name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    name: Every check, on Linux
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  app:
    name: Test and build on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        # An app that is built on an older Linux runs on the newer ones.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install -r requirements.lock -e .
      - run: python -m pytest
      - run: python tools/build_app.py
      - run: python tools/check_app.py dist/Znutar/Znutar
      # An uploaded folder loses the program's permission to run, and an archive keeps it.
      - if: runner.os != 'Windows'
        run: tar -czf dist/Znutar.tar.gz -C dist Znutar && rm -r dist/Znutar
      - uses: actions/upload-artifact@v4
        with:
          name: Znutar-${{ runner.os }}
          path: dist
          if-no-files-found: error
