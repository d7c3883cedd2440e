# This workflow is linted, but has not run on GitHub.
name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages.
    container: rust:1.95-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          # Cargo installs from this repository, and cannot fetch from a shallow one.
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      # The runner's user owns the checkout, and git refuses another user's.
      - run: chown -R "$(id -u):$(id -g)" .
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: chomp-spy
          path: |
            target/site/
            target/dist/
