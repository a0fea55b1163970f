name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.12"
      - run: sh packaging/test.sh
      - if: runner.os == 'Windows'
        run: choco install innosetup --no-progress --yes
      - run: sh packaging/build.sh
      - name: Use the frozen command line
        run: |
          dist/longlist/longlist --library "$RUNNER_TEMP/check.longlist" import data/sample/toyconf-2031-a.txt
          dist/longlist/longlist --library "$RUNNER_TEMP/check.longlist" check
      - uses: actions/upload-artifact@v4
        with:
          name: longlist-${{ matrix.os }}
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.dmg
            dist/*-setup.exe
