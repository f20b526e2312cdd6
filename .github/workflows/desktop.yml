name: Desktop app

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  installers:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            app: release/win-unpacked/Assay Bridge.exe
          - os: macos-latest
            app: release/mac-arm64/Assay Bridge.app/Contents/MacOS/Assay Bridge
          - os: ubuntu-latest
            app: release/linux-unpacked/assay-bridge-desktop
            display: xvfb-run --auto-servernum
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - name: Allow the user namespaces that Chromium's sandbox needs
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Take one file through the app, from the checkout
        run: ${{ matrix.display }} npm run test:desktop
      - name: Build the installers, unsigned
        run: npm run dist
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: "false"
      - name: Take one file through the packed app, with its fuses set
        run: ${{ matrix.display }} npm run test:desktop
        env:
          ASSAY_BRIDGE_APP: ${{ github.workspace }}/${{ matrix.app }}
      - uses: actions/upload-artifact@v6
        with:
          name: installers-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.exe
            release/*.dmg
            release/*.AppImage
            release/*.deb
