# Builds the archives for a tag such as v0.2.0, and puts them into a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older Ubuntu, so that the program runs with an older C library too.
          - { system: linux, runner: ubuntu-22.04, script: packaging/build-archive }
          - { system: windows, runner: ubuntu-24.04, script: packaging/build-zip }
          - { system: macos, runner: macos-15, script: packaging/build-archive }
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Hold the tag against the version
        run: |
          package_id=$(cargo pkgid --package proofhouse)
          version=${package_id##*[#@]}
          [ "v$version" = "$GITHUB_REF_NAME" ] || { echo "Cargo.toml has the version $version." >&2; exit 1; }
      - name: Install the linker for Windows
        if: matrix.system == 'windows'
        run: sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64 zip
      - name: Build the archive
        run: ${{ matrix.script }}
      - name: Try the program
        if: matrix.system != 'windows'
        run: |
          target/release/proofhouse init "$RUNNER_TEMP/content"
          target/release/proofhouse check "$RUNNER_TEMP/content"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/archives/*
          if-no-files-found: error

  try-on-windows:
    needs: build
    runs-on: windows-2022
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: windows
      - name: Try the program
        shell: bash
        run: |
          7z e ./*.zip -r proofhouse.exe
          ./proofhouse.exe init content
          ./proofhouse.exe check content

  publish:
    needs: [build, try-on-windows]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum proofhouse-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes proofhouse-* SHA256SUMS
