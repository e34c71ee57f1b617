# Publishes the site from main. On a tag, attaches the desktop archives and the Python wheels to its release.
# For the site, set the repository's Pages source to "GitHub Actions".
name: Publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  site:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup default stable
      - uses: mamba-org/setup-micromamba@v2
      - name: Build the site, and test it in the runner's Chrome
        run: .ci/web
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist
      - id: deploy
        uses: actions/deploy-pages@v4

  archive:
    if: github.ref_type == 'tag'
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old system in a container, so that the program asks for no recent glibc.
          - { system: ubuntu-latest, container: "ubuntu:22.04" }
          - { system: macos-latest, container: "" }
          - { system: windows-latest, container: "" }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    steps:
      - if: runner.os == 'Linux'
        run: |
          apt-get update
          DEBIAN_FRONTEND=noninteractive apt-get install -y build-essential curl git pkg-config libasound2-dev \
            libudev-dev xvfb libvulkan1 mesa-vulkan-drivers libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0
          curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >>"$GITHUB_PATH"
      - uses: actions/checkout@v5
      - run: rustup update --no-self-update stable && rustup default stable
      - run: packaging/archive
      - uses: actions/upload-artifact@v4
        with:
          name: download-archive-${{ runner.os }}
          path: packaging/dist/*
          if-no-files-found: error

  wheel:
    if: github.ref_type == 'tag'
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - shell: bash
        run: |
          rustup update --no-self-update stable
          packaging/licences --manifest-path python/Cargo.toml >python/LICENSES-ALL.txt
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: stable
          manylinux: auto
          args: --release --locked --manifest-path python/Cargo.toml --out wheels
      - shell: bash
        run: python -m pip install wheels/*.whl && python -c "import stacklens"
      - uses: actions/upload-artifact@v4
        with:
          name: download-wheel-${{ runner.os }}
          path: wheels/*.whl
          if-no-files-found: error

  release:
    needs: [archive, wheel]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: download-*
          merge-multiple: true
          path: downloads
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" downloads/* --clobber
