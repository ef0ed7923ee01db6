#!/bin/sh
# Gives Caddy the name and the port that are in /etc/jackrow.env. jackrow.service runs this at each start.
set -eu
umask 022
cd "$(dirname "$0")"
. ./settings.sh

read_port
name=$(host_name "$(setting JACKROW_PUBLIC_URL)")
is_host_name "$name" || fail "JACKROW_PUBLIC_URL in /etc/jackrow.env must be like https://games.example.org"

site=$(sed "s/8765/$port/; s/games.example.org/$name/" Caddyfile)
if [ "$site" != "$(cat /etc/caddy/jackrow.caddy 2>/dev/null)" ]; then
  printf '%s\n' "$site" >/etc/caddy/jackrow.caddy
  systemctl --no-block try-reload-or-restart caddy
fi
