name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - if: runner.os != 'Windows'
        run: .ci/run
      # code-server has no Windows build. The other tests need a POSIX shell, signals, file modes or links.
      - if: runner.os == 'Windows'
        run: |
          npm ci
          npm run lint
          npm run types
          npm run test:core -- test/cli test/manifest test/core/{task,brief,handoff,facts,checks/imports}
          npm run test:shipping
          npm run test:editor -- host
