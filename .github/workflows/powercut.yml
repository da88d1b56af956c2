# The runs of a powercut.toml in four shards, and a job that merges them into one verdict. docs/ci.md says how to adapt it.
name: powercut

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  RUNS: .ci/powercut.toml
  # The same for all shards, and for a job that is run again.
  RUN_SEED: ${{ github.run_id }}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with: {distribution: temurin, java-version: 17, cache: maven}
      - run: mvn -B -q package -Dquick -DskipTests
      - uses: actions/upload-artifact@v7
        with: {name: runner, path: runner/target/runner.jar, overwrite: true}

  shard:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with: {distribution: temurin, java-version: 17}
      - uses: actions/download-artifact@v8
        with: {name: runner}
      - env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
        run: |
          mkdir -p results "$(dirname "$RUNS")/powercut-out"
          java -jar runner.jar run --file "$RUNS" --quiet --run-seed "$RUN_SEED" --shard "$SHARD/$SHARDS" \
            --json "results/shard-$SHARD.jsonl"
      # An artifact alone would drop dotfiles, empty directories, links and modes from a kept finding.
      - if: ${{ !cancelled() }}
        run: tar --xattrs -czf "results/kept-${{ matrix.shard }}.tar.gz" -C "$(dirname "$RUNS")" powercut-out
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: results
          overwrite: true

  merge:
    needs: shard
    # Also after a shard that failed or was lost, which the report then names.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/setup-java@v6
        with: {distribution: temurin, java-version: 17}
      - uses: actions/download-artifact@v8
        with: {name: runner}
      - uses: actions/download-artifact@v8
        with: {pattern: shard-*, path: results, merge-multiple: true}
      - run: java -jar runner.jar report --quiet results/shard-*.jsonl --html report.html --junit-xml report.xml
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with: {name: report, path: report.*, overwrite: true}
