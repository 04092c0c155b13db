name: Nightly

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  stress:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        java: [17, 25]
        shard: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      # The run's id is the seed, so that each night draws other scenarios.
      - run: .ci/nightly --shard ${{ matrix.shard }}/24 -Dstress.seed=${{ github.run_id }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: stress-${{ matrix.runner }}-jdk${{ matrix.java }}-${{ matrix.shard }}
          path: |
            stress/target/*.log
            stress/target/*-reports/
            stress/target/jcstress-*/
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: results-${{ matrix.runner }}-jdk${{ matrix.java }}-${{ matrix.shard }}
          path: target/report/*.json
          overwrite: true

  # The shards of one platform make one run, and so one page. It names any shard that left no results.
  report:
    needs: stress
    if: ${{ !cancelled() }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        java: [17, 25]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: actions/download-artifact@v8
        with:
          pattern: results-${{ matrix.runner }}-jdk${{ matrix.java }}-*
          merge-multiple: true
          path: target/report
      - run: bin/podrace report target/report
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report-${{ matrix.runner }}-jdk${{ matrix.java }}
          path: target/report/index.html
          overwrite: true

  others:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        java: [17, 25]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq spin gcc libc6-dev
      - run: .ci/nightly --others
        env:
          PODRACE_REQUIRE_SPIN: '1'
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: others-${{ matrix.runner }}-jdk${{ matrix.java }}
          path: '**/target/*-reports/'

  # The runner has Maven 3.9, Gradle and gpg.
  dry-release:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
      - run: .ci/dry-release
