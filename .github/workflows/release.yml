# Builds each installer on its own system, and has the installed program check itself. A tag makes a draft release.
# The secret EXTENSION_KEY holds the extension's private key, as PEM. See docs/schools.md.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The package needs the C library that it was built with, or a later one, so this is the oldest system.
          - { name: Linux, target: linux, runner: ubuntu-latest, container: "debian:12" }
          - { name: Windows, target: windows, runner: windows-latest }
          - { name: macOS (untested), target: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    continue-on-error: ${{ matrix.target == 'macos' }}
    timeout-minutes: 90
    steps:
      - name: Install Python, and the window's libraries
        if: matrix.target == 'linux'
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends binutils ca-certificates git libpython3.11 python3-venv \
            libasound2 libcups2 libdbus-1-3 libegl1 libfontconfig1 libgbm1 libgl1 libglib2.0-0 libnss3 libxcomposite1 \
            libxdamage1 libxrandr2 libxtst6 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 \
            libxkbcommon-x11-0 libxkbfile1
          python3 -m venv /opt/python
          echo /opt/python/bin >>"$GITHUB_PATH"
      - name: Install NSIS, and keep line ends as they are
        if: matrix.target == 'windows'
        run: |
          choco install nsis --yes --no-progress
          printf '%s\n' 'C:\Program Files (x86)\NSIS' >>"$GITHUB_PATH"
          git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        if: matrix.target != 'linux'
        with:
          python-version: "3.11"
      - run: python -m pip install --editable ".[installer]"

      - name: Build
        env:
          KEY: ${{ secrets.EXTENSION_KEY }}
          TARGET: ${{ matrix.target }}
        run: |
          if [ -n "$KEY" ]; then
            printenv KEY >"$RUNNER_TEMP/key.pem"
          elif [ "$GITHUB_REF_TYPE" = tag ]; then
            echo "::error::Set the secret EXTENSION_KEY. A new key would give the extension a new id."
            exit 1
          fi
          python -m installer "$TARGET" --key "$RUNNER_TEMP/key.pem"
          rm "$RUNNER_TEMP/key.pem"

      - name: Install, check and remove
        if: matrix.target == 'linux'
        run: |
          dpkg --install dist/*.deb
          /usr/bin/plainread doctor
          dpkg --purge plainread
      - name: Install, check and remove
        if: matrix.target == 'windows'
        shell: pwsh
        run: |
          $folder = "$env:ProgramFiles\Plainread"
          $setup = Start-Process (Get-Item dist\*-setup.exe).FullName -ArgumentList /S, /AllUsers -Wait -PassThru
          if ($setup.ExitCode) { throw "The installer ended with $($setup.ExitCode)." }
          if (-not (Get-Acl "$env:ProgramData\Plainread").AreAccessRulesProtected) { throw "Pupils can add settings." }
          & "$folder\plainread.exe" doctor
          if ($LASTEXITCODE) { throw "The doctor found a problem." }
          Start-Process "$folder\uninstall.exe" -ArgumentList /S -Wait
          if (Test-Path $folder) { throw "Removal left $folder behind." }
      - name: Unpack and check
        if: matrix.target == 'macos'
        run: |
          ditto -x -k dist/*.zip "$RUNNER_TEMP"
          "$RUNNER_TEMP/Plainread.app/Contents/MacOS/plainread" doctor

      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: dist/
          compression-level: 0
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --title "Plainread $GITHUB_REF_NAME" \
            --notes "How to install: docs/schools.md. The macOS bundle is untested: nobody has used it on a Mac."
