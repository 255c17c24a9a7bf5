name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: The tag must be the version in Cargo.toml, where the action looks for it
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      # The cross toolchain needs a version of Rust whose source is on conda-forge.
      - run: rustup default 1.95.0
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/release
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: target/dist

  # Nothing is published unless each wheel works on its own system.
  doctor:
    needs: build
    runs-on: ${{ matrix.os }}
    timeout-minutes: 10
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest, macos-15-intel]
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --no-index --find-links dist cpjudge
      - run: cpjudge doctor

  publish:
    needs: doctor
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes dist/*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
