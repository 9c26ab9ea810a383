name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            display: xvfb-run --auto-servernum
            installed: dist/linux-unpacked/resources/bin/steelyard
          - os: windows-latest
            installed: dist/win-unpacked/resources/bin/steelyard
          - os: macos-latest
            installed: dist/mac-arm64/Steelyard.app/Contents/Resources/bin/steelyard
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm run lint

      - name: Fetch Electron
        run: node node_modules/electron/install.js
      - name: Let Chromium use its sandbox
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Test, and launch the real app
        run: ${{ matrix.display }} npm test
        env:
          STEELYARD_NEEDS_ELECTRON: '1'

      - name: Build the installers
        run: npm run installers -- --publish never
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - name: Run the packaged command line
        run: ${{ matrix.installed }} run example:deckbuilder fight
      - uses: actions/upload-artifact@v4
        with:
          name: Steelyard-${{ runner.os }}
          path: dist/Steelyard-*
          if-no-files-found: error
