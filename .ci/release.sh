#!/usr/bin/env bash
# Usage: .ci/release.sh [GO TEST FLAG...]
#        .ci/release.sh record CHECKOUT NAME
# Holds today's code to every recorded release, or records the release in the
# folder CHECKOUT. docs/compatibility.md describes both.
set -euo pipefail

if [[ ${1:-} == record ]]; then
  usage="usage: .ci/release.sh record CHECKOUT NAME"
  checkout=$(cd "${2:?$usage}" && pwd)
  set -- -run '^TestRecord$' -args -checkout "$checkout" -name "${3:?$usage}"
fi
cd "$(dirname "$0")/.."

cache=${WAYMARK_CI_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/waymark-ci}
mkdir -p "$cache"
# shellcheck source=.ci/tools.sh
source .ci/tools.sh
# shellcheck source=.ci/postgres.sh
source .ci/postgres.sh
trap stop_postgres EXIT
trap 'exit 130' INT TERM

start_postgres
PATH=${pg_bin:+$pg_bin:}$PATH # recording needs the server's own pg_dump
WAYMARK_REQUIRE_TOOLS=1 go test ./testdata/release -count=1 -timeout 30m "$@"
