# Pushing a version tag makes a GitHub release. The subpackages are published only when a scope is given:
# as the input of a run started by hand on the tag, or as the repository variable NPM_SCOPE.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:
    inputs:
      scope:
        description: The npm scope to publish the subpackages under, such as @acme
        type: string

permissions:
  contents: read

concurrency: release

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - run: npm run release:check -- --tag "$GITHUB_REF_NAME"

  ci:
    needs: check
    uses: ./.github/workflows/ci.yml

  release:
    needs: ci
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      SCOPE: ${{ inputs.scope || vars.NPM_SCOPE }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, registry-url: 'https://registry.npmjs.org' }
      - uses: actions/download-artifact@v5
        with: { name: tarball }
      - if: env.SCOPE != ''
        run: npm run release:publish -- ./*.tgz --scope "$SCOPE"
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" ./*.tgz --clobber
        env:
          GH_TOKEN: ${{ github.token }}
