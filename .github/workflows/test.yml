name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest # has Chrome, Firefox and Node, for the browser's code
    timeout-minutes: 30
    env:
      WHICHNEWER_OFFLINE: "1"
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # pip cannot install from a shallow clone
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: sudo apt-get update && sudo apt-get install -y webkit2gtk-driver xvfb
      - run: make test
      - run: make test-install
