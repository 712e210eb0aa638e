# A version's tag becomes a draft release, with a `snow` for each platform that needs no toolchain.
name: Release

on:
  push:
    tags: ["[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  archive:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, container: "swift:6.3" }
          - { runner: ubuntu-24.04-arm, container: "swift:6.3" }
          - { runner: macos-26, container: "" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: .github/archive archives
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: archives
          if-no-files-found: error

  publish:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    defaults:
      run:
        working-directory: archives
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: archives
          merge-multiple: true
      - name: Check that the tag is the tool's version
        run: test -f "snow-$GITHUB_REF_NAME-linux-x86_64.tar.gz"
      - run: sha256sum -- *.tar.gz > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag -- *
        env:
          GH_TOKEN: ${{ github.token }}
