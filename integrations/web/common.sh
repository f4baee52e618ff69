# shellcheck shell=bash
# scripts/common.sh, but with the caller's Node.js first: Debian 12's own is too old for Vite.
own_node=$(command -v node || true)
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"
[[ -z $own_node ]] || PATH=$(dirname "$own_node"):$PATH
command -v npm >/dev/null || scripts/install-packages node
