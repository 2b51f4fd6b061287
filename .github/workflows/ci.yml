name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
          cache: pip
          cache-dependency-path: constraints.txt
      - run: bash .ci/run
      - run: .venv/bin/course build
      - uses: actions/upload-artifact@v7
        if: github.event_name == 'push' && vars.STUDENT_REPOSITORY
        with:
          name: for-students
          include-hidden-files: true
          retention-days: 1
          path: |
            build/site
            build/student-repository

  # This repository holds the solutions and stays private. Only the build goes to a public one.
  publish:
    if: github.event_name == 'push' && vars.STUDENT_REPOSITORY
    needs: test
    runs-on: ubuntu-latest
    concurrency: publish
    steps:
      - uses: actions/checkout@v6
        with:
          sparse-checkout: .github
      - uses: actions/download-artifact@v8
        with:
          name: for-students
          path: build
      - uses: actions/checkout@v6
        with:
          repository: ${{ vars.STUDENT_REPOSITORY }}
          ssh-key: ${{ secrets.STUDENT_REPOSITORY_KEY }}
          fetch-depth: 0
          path: students
      - run: bash .github/publish-tree students main build/student-repository
      - run: bash .github/publish-tree students gh-pages build/site
