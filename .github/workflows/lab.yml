name: Lab

on:
  push:
    branches: [main]
  schedule:
    - cron: '47 3 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  lab:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # The container gives the lab root and Debian's containerd, and keeps it apart from the runner's Docker.
    container:
      image: debian:12
      options: --privileged --cgroupns=host
      # Containers' layers cannot lie on the job's own overlay file system.
      volumes: [/lab]
    env:
      LAB_HOME: /lab
      PODRACE_REQUIRE_LAB: '1'
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git maven openjdk-17-jdk-headless python3
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: .ci/lab
      - uses: actions/upload-artifact@v7
        if: ${{ failure() }}
        with:
          name: lab-logs
          path: /lab/labs/*/logs/
