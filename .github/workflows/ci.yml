name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      # The cross toolchain needs a version of Rust whose source is on conda-forge.
      - run: rustup default 1.95.0
      - uses: mamba-org/setup-micromamba@v2
      - name: Let the tests mount a small disk of their own, to fill it
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run

  native:
    name: ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo test --locked --workspace --no-fail-fast
        env:
          CPJUDGE_REQUIRE_TOOLS: 1
      - name: Install with the action, and run `cpjudge doctor`
        if: ${{ !cancelled() }}
        uses: ./
        with:
          args: doctor
      - run: cpjudge verify
        if: ${{ !cancelled() }}

  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    outputs:
      problems: ${{ steps.list.outputs.problems }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - run: cargo build --locked --release
      - uses: actions/upload-artifact@v4
        with:
          name: cpjudge
          path: target/release/cpjudge
          retention-days: 1
      - name: List the problems
        id: list
        run: |
          problems=$(find problems -mindepth 1 -maxdepth 1 -type d -printf '%f\n' | sort | jq -Rnc '[inputs]')
          echo "problems=$problems" >> "$GITHUB_OUTPUT"

  # A job for each problem gives each its own status.
  problem:
    name: ${{ matrix.problem }}
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        problem: ${{ fromJSON(needs.build.outputs.problems) }}
    env:
      PROBLEM: ${{ matrix.problem }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - uses: actions/download-artifact@v5
        with:
          name: cpjudge
          path: ${{ runner.temp }}
      - name: Judge the solver, the reference and the wrong solutions
        run: |
          chmod +x "$RUNNER_TEMP/cpjudge"
          "$RUNNER_TEMP/cpjudge" verify "$PROBLEM"
