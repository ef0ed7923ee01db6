#!/bin/sh
# Puts jackrow on the internet, from a clone in /opt/jackrow on Debian or Ubuntu. See docs/hosting.md.
#
#   sudo /opt/jackrow/deploy/install.sh games.example.org
#
# To upgrade, pull and run it again with no name. It keeps the games and /etc/jackrow.env.
set -eu
umask 022
cd "$(dirname "$0")"

fail() {
  echo "install.sh: $*" >&2
  exit 1
}

setting() { sed -n "s/^$1=//p" /etc/jackrow.env; }

name=$(printf %s "${1-}" | tr '[:upper:]' '[:lower:]' | sed 's|^https\{0,1\}://||; s|/$||')
if [ -z "$name" ] && [ -f /etc/jackrow.env ]; then
  name=$(setting JACKROW_PUBLIC_URL | sed 's|^https://||')
fi
printf %s "$name" | grep -Eqxz '([a-z0-9-]+\.)+[a-z][a-z0-9-]*' ||
  fail "give the name that players will type, as in: install.sh games.example.org"
[ "$(id -u)" = 0 ] || fail "run it with sudo"
[ "$(pwd -P)" = /opt/jackrow/deploy ] || fail "the clone must be in /opt/jackrow"
[ -f /etc/caddy/Caddyfile ] || fail "install Caddy first: sudo apt install caddy"

python3 ../run.py --version
id jackrow >/dev/null 2>&1 || useradd --system --home-dir /var/lib/jackrow --shell /usr/sbin/nologin jackrow

[ -f /etc/jackrow.env ] || install -m 600 jackrow.env /etc/jackrow.env
sed -i "s|^JACKROW_PUBLIC_URL=.*|JACKROW_PUBLIC_URL=https://$name|" /etc/jackrow.env
port=$(setting JACKROW_PORT)
sed "s/8765/$port/; s/games.example.org/$name/" Caddyfile >/etc/caddy/jackrow.caddy
grep -qx 'import jackrow.caddy' /etc/caddy/Caddyfile || printf '\nimport jackrow.caddy\n' >>/etc/caddy/Caddyfile
install -m 644 jackrow.service jackrow-backup.service jackrow-backup.timer /etc/systemd/system

systemctl daemon-reload
systemctl enable --quiet caddy jackrow jackrow-backup.timer
systemctl restart jackrow jackrow-backup.timer
systemctl reload-or-restart caddy

curl --silent --fail --output /dev/null --noproxy '*' --retry 60 --retry-delay 1 --retry-all-errors \
  "http://127.0.0.1:$port/healthz" || fail "jackrow did not start. This says why: sudo journalctl -u jackrow -n 20"
systemctl start jackrow-backup || fail "the first backup failed. This says why: sudo journalctl -u jackrow-backup -n 20"

echo "jackrow is running, and https://$name works once Caddy has its certificate, usually within a minute."
journalctl --unit jackrow --output cat | grep 'Your own link' | tail -n 1
