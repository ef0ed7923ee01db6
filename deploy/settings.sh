# What the scripts in this folder share: the settings in /etc/jackrow.env, and a way to run jackrow with them.

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# As systemd reads it: the last line counts, without the spaces and quotes round its value.
setting() {
  [ ! -f /etc/jackrow.env ] || sed -nE "s/\s+$//; s/^\s*$1\s*=\s*//p" /etc/jackrow.env | tail -n 1 |
    sed -E "s/^([\"'])(.*)\1$/\2/"
}

host_name() { printf %s "$1" | tr '[:upper:]' '[:lower:]' | sed 's|^https\{0,1\}://||; s|/$||'; }
is_host_name() { printf %s "$1" | grep -Eqxz '([a-z0-9-]+\.)+[a-z][a-z0-9-]*'; }

read_port() {
  port=$(setting JACKROW_PORT)
  port=${port:-8765}
  printf %s "$port" | grep -Eqx '[1-9][0-9]{0,4}' && [ "$port" -le 65535 ] ||
    fail "JACKROW_PORT in /etc/jackrow.env must be a number from 1 to 65535, not $port"
}

# Runs a command as the server runs: by its user, in its folder, and on its database.
as_server() (
  cd /var/lib/jackrow
  JACKROW_DB=$(setting JACKROW_DB) NUMBA_CACHE_DIR=/var/cache/jackrow exec runuser -u jackrow -- "$@"
)
