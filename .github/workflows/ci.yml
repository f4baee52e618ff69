name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  # The runtime alone. Its tests play the files of tests/stability/releases, so they need no baker.
  RUNTIME_OPTIONS: -Dtools=false -Dsamples=false -Dtests=enabled -Dzstd=enabled
  RUNTIME_SUITES: --suite unit --suite threads --suite released_files

jobs:
  debian:
    name: Everything, on Debian 12
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      # A container cannot set this for itself, which is why the job does not use `container:`.
      - name: Leave clang 14's sanitizers the address space that they expect
        run: sudo sysctl vm.mmap_rnd_bits=28
      # Git refuses a checkout that belongs to another user, so the container takes a copy.
      - name: Run .ci/run
        run: >-
          docker run --rm --init --cap-add SYS_PTRACE --env LANG=C.UTF-8
          --volume "$PWD:/checkout:ro" debian:12
          sh -c 'cp -R /checkout /marrow && cd /marrow && .ci/run'

  # Debian 12's own Node.js is too old for Vite and ESLint, so the job above skips this step.
  web:
    name: The npm package, on Debian 12 with Node.js 22
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Run integrations/web/test
        run: >-
          docker run --rm --init --shm-size 1g --env LANG=C.UTF-8
          --volume "$PWD:/checkout:ro" node:22-bookworm
          sh -c 'cp -R /checkout /marrow && cd /marrow && integrations/web/test'

  # The job above tests the add-on. This one keeps its zip.
  godot:
    name: The Godot add-on, for Linux and Windows
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Run integrations/godot/build
        run: >-
          docker run --rm --init --env LANG=C.UTF-8
          --volume "$PWD:/checkout:ro" --volume "$RUNNER_TEMP/zip:/zip" debian:12
          sh -c 'cp -R /checkout /marrow && cd /marrow && integrations/godot/build &&
          cp build-godot/marrow-godot.zip /zip'
      - uses: actions/upload-artifact@v4
        with:
          name: marrow-godot
          path: ${{ runner.temp }}/zip/marrow-godot.zip

  msvc:
    name: The runtime, with MSVC
    runs-on: windows-2022
    timeout-minutes: 45
    defaults:
      run:
        # Bash would put its own link.exe ahead of Microsoft's.
        shell: cmd
    env:
      PACKAGES: C:\vcpkg\installed\x64-windows
    steps:
      - name: Keep the line endings
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install Meson
        run: python -m pip install meson ninja
      - name: Install the libraries
        run: C:\vcpkg\vcpkg install --triplet x64-windows cglm cmocka pkgconf xxhash zstd
      - name: Configure
        run: |
          set PKG_CONFIG=%PACKAGES%\tools\pkgconf\pkgconf.exe
          set PKG_CONFIG_PATH=%PACKAGES%\lib\pkgconfig
          set CMAKE_PREFIX_PATH=%PACKAGES%
          meson setup build --vsenv %RUNTIME_OPTIONS%
      - name: Build
        run: meson compile -C build
      - name: Test
        run: |
          set PATH=%PACKAGES%\bin;%PATH%
          meson test -C build --print-errorlogs %RUNTIME_SUITES%

  macos:
    name: The runtime, on macOS
    runs-on: macos-15
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - name: Install Meson and the libraries
        run: brew install cglm cmocka meson pkgconf xxhash zstd
      - name: Configure
        run: meson setup build ${{ env.RUNTIME_OPTIONS }}
      - name: Build
        run: meson compile -C build
      - name: Test
        run: meson test -C build --print-errorlogs ${{ env.RUNTIME_SUITES }} --suite headers
