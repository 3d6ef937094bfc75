name: Build Python wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      # The oldest that the wheel is for. It uses the stable ABI, so it serves every later one.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path crate/python/Cargo.toml --out wheels
          manylinux: auto
      - name: Try the wheel
        run: |
          python -m pip install wheels/*.whl
          python -c "import psr_playground as psr; print(psr.fit(psr.simulate('tiger', 5000)))"
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}
          path: wheels
