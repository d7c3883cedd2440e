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
      - run: .ci/run
      - run: make site
      - run: make dist
      - uses: actions/upload-artifact@v4
        with:
          name: chomp-spy
          path: |
            target/site/
            target/dist/
