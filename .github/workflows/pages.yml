# Publishes the site on GitHub Pages. In the repository's settings, set the source of Pages to
# "GitHub Actions"; then start this from the Actions tab.
name: Publish

on:
  workflow_dispatch:
    inputs:
      run:
        description: A run's folder in this repository. Leave it empty for the papers and the speeches.

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    env:
      WHICHNEWER_HOME: ${{ github.workspace }}/.cache
      WHICHNEWER_RUN: ${{ inputs.run }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/cache@v4
        with:
          path: .cache/abstracts
          key: abstracts-${{ github.run_id }}
          restore-keys: abstracts-
      - run: make install
      - run: .venv/bin/whichnewer fetch --deck
        continue-on-error: true # then the site has the speeches alone
      - uses: actions/configure-pages@v5
        id: pages
      - run: .venv/bin/whichnewer publish -o site --url "$ADDRESS"
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - uses: actions/deploy-pages@v4
        id: deployment
