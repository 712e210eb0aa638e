# The only place where the Apple-only code meets Apple's own SDKs.
name: Apple

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  macos:
    name: Test on macOS
    runs-on: macos-26
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install the test servers
        run: |
          python -m venv .tools/python
          .tools/python/bin/pip install --quiet --requirement Tests/requirements.txt
          Tests/Servers/install .tools
      - run: swift build --build-tests
      - run: SNOW_TOOLS="$PWD/.tools" swift test --skip-build

  ios:
    name: Build ${{ matrix.scheme }} for iOS
    runs-on: macos-26
    timeout-minutes: 20
    strategy:
      matrix:
        scheme: [SnowRuntime, SnowTesting]
    steps:
      - uses: actions/checkout@v4
      # The manifest sets the floor, so API newer than iOS 14 fails here.
      - run: xcodebuild build -quiet -scheme ${{ matrix.scheme }} -destination generic/platform=iOS -skipPackagePluginValidation
