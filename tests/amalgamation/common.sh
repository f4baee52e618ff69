# shellcheck shell=bash
# Sourced by `run` and `bench`. Copies the two files from `build` into the folder $scratch.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

compile build tools/marrow packaging/amalgamation/marrow.c
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp build/packaging/amalgamation/marrow.[ch] "$scratch"

# link_command OBJECT OUTPUT: the marrow command, with that object as its runtime. The linker takes
# nothing from libmarrow.a then, or it would report names that are defined twice.
link_command() {
    local command
    command=$(ninja -C build -t commands tools/marrow | tail -n 1)
    (cd build && eval "${command/-o tools\/marrow/-o \"\$2\" \"\$1\"}")
}
