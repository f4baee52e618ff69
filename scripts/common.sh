# shellcheck shell=bash
# Sourced by the scripts that build marrow. Leaves them in the root of the checkout.
set -euo pipefail
CDPATH='' cd -- "$(dirname "${BASH_SOURCE[0]}")/.."

# Debian's Python modules and tools belong to Debian's Python, whichever other comes first.
if [[ -e /etc/debian_version ]]; then
    PATH=/usr/bin:$PATH
fi

# Runs a command, showing its output only if it fails.
quietly() {
    local output status=0
    output=$("$@" 2>&1) || status=$?
    if ((status)); then
        echo "$output" >&2
    fi
    return "$status"
}

# is_configured FOLDER [MESON_OPTION...]: whether CONFIGURED has all of those words. A script that
# has just set a folder up may export it, to spare the scripts that it calls some seconds each.
is_configured() {
    local word
    for word; do
        [[ " ${CONFIGURED-} " == *" $word "* ]] || return
    done
}

# configure FOLDER [MESON_OPTION...]: sets a build folder up, or brings it up to date.
configure() {
    if [[ -e $1/build.ninja ]]; then
        is_configured "$@" || quietly meson setup --reconfigure "$@"
    else
        quietly meson setup "$@"
    fi
}

# compile FOLDER [TARGET...]: shows progress on a terminal, and only failures in a log.
compile() {
    if [[ -t 1 ]]; then
        ninja -C "$@"
    else
        quietly ninja -C "$@"
    fi
}
