# Publishes the site on GitHub Pages. In the repository's settings, set the source of Pages to
# "GitHub Actions"; then start this from the Actions tab.
name: Publish

on:
  workflow_dispatch:
    inputs:
      run:
        description: A run's folder in this repository. Leave it empty for the papers and the speeches.
      force:
        description: Publish even if the site loses a run, as when arXiv does not send the papers.
        type: boolean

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
      - uses: actions/cache@v6
        with:
          path: .cache/abstracts
          key: abstracts-${{ github.run_id }}
          restore-keys: abstracts-
      - run: make install
      - run: .venv/bin/whichnewer fetch --deck
        continue-on-error: ${{ inputs.force }}
      - uses: actions/configure-pages@v6
        id: pages
      - name: Find out which runs are online, so that each keeps its address
        run: |
          status=$(curl --silent --location --retry 3 --write-out '%{http_code}' -o runs.json "$ADDRESS/runs.json")
          case $status in
            200) mkdir -p site && mv runs.json site/ ;;
            404) echo "This is the first time." ;;
            *) echo "The site answered with status $status." && exit 1 ;;
          esac
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - run: .venv/bin/whichnewer publish -o site --url "$ADDRESS" $FORCE
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}
          FORCE: ${{ inputs.force && '--force' || '' }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - uses: actions/deploy-pages@v5
        id: deployment
