name: Publish on GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  test-and-build:
    runs-on: ubuntu-latest
    # The browsers that .ci/run installs are Debian's packages.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: |
            /usr/local/cargo/registry
            target
          key: build-${{ hashFiles('Cargo.lock') }}
      - run: rustup component add clippy rustfmt
      # This leaves the site that it has tested in dist/. Firefox starts only in a home that its user owns.
      - run: HOME=/root .ci/run
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist

  deploy:
    needs: test-and-build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
