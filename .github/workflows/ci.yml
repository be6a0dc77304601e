name: ci
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  ci:
    # The suites use Debian's Chromium and PostgreSQL.
    runs-on: ubuntu-latest
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: apt-get update -qq && apt-get install -y -qq openjdk-17-jdk-headless maven
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
