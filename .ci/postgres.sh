# shellcheck shell=bash
# Runs a private PostgreSQL on loopback for as long as the checks do.

pg_bin=
pg_dir=

# find_postgres sets pg_bin. Debian keeps the server's programs off PATH.
find_postgres() {
  local initdb
  initdb=$(command -v initdb || printf '%s\n' /usr/lib/postgresql/*/bin/initdb | sort -V | tail -n 1)
  [[ -x $initdb ]] && pg_bin=$(dirname "$initdb")
}

install_postgres() {
  if ((EUID == 0)); then
    # The server will not run as root, and other users cannot read root's cache.
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends postgresql
  else
    need_conda initdb postgresql
  fi
}

# pg PROGRAM ARG... runs one of the server's programs, as nobody when we are root.
pg() {
  local command=("$pg_bin/$1" "${@:2}")
  if ((EUID == 0)); then
    command=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "${command[@]}")
  fi
  (cd "$pg_dir" && LC_ALL=C "${command[@]}")
}

start_postgres() {
  if [[ -n ${WAYMARK_TEST_POSTGRES:-} ]]; then
    return
  fi
  if ! find_postgres; then
    install_postgres
    find_postgres
  fi
  local password port
  password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
  pg_dir=$(mktemp -d /tmp/waymark-pg.XXXXXX)
  echo "$password" >"$pg_dir/password"
  if ((EUID == 0)); then
    chown -R nobody "$pg_dir"
  fi
  pg initdb -D data -U waymark --pwfile=password --auth=scram-sha-256 -E UTF8 --no-sync >/dev/null
  for _ in 1 2 3 4 5; do # a port may be taken
    port=$((20000 + RANDOM % 10000))
    if pg pg_ctl start -s -w -D data -l log -o "-h 127.0.0.1 -p $port -k $pg_dir -c fsync=off"; then
      export WAYMARK_TEST_POSTGRES="postgres://waymark:$password@127.0.0.1:$port/postgres?sslmode=disable"
      return
    fi
  done
  cat "$pg_dir/log" >&2
  return 1
}

stop_postgres() {
  if [[ -z $pg_dir ]]; then
    return
  fi
  if [[ -f $pg_dir/data/postmaster.pid ]]; then
    pg pg_ctl stop -s -w -D data -m immediate || true
  fi
  rm -rf "$pg_dir"
}
