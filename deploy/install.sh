#!/bin/sh
# Puts jackrow on the internet, from a clone in /opt/jackrow on Debian or Ubuntu. See docs/hosting.md.
#
#   sudo /opt/jackrow/deploy/install.sh games.example.org
#
# To upgrade, pull and run it again with no name. It keeps the games and /etc/jackrow.env.
# The server never runs from the clone. Each commit is built in a folder of its own, and `current` links to one.
set -eu
umask 022
cd "$(dirname "$0")"
. ./settings.sh

versions=/opt/jackrow-versions
units=/etc/systemd/system
backup=/var/lib/jackrow/before-upgrade.db
release_0_2=abc6ac4e15030464449d6634ba1e61ecd809b395

unpack() {
  rm -rf "$2"
  mkdir "$2"
  git -C /opt/jackrow archive "$1" | tar -x --no-same-permissions -C "$2"
}

# Release 0.2 ran from the clone, which the pull has just changed. Give it a folder, so that there is a way back.
move_old_release() {
  old=$versions/0.2
  unpack $release_0_2 $old
  cp -a /opt/jackrow/.venv $old
  sed -i "s|/opt/jackrow/|$old/|" $old/.venv/bin/jackrow $old/.venv/lib/*/site-packages/*jackrow*.pth
  sed -i "s|/opt/jackrow/|$versions/current/|" $units/jackrow*.service
  cp $units/jackrow.service $old/deploy
  start $old
}

# With a damaged table the command fails, but keeps the rest. That must not hold up every later upgrade.
back_up() {
  rm -f $backup.new
  as_server "$new/.venv/bin/jackrow" backup $backup.new >/dev/null || [ -s $backup.new ] ||
    fail "the games could not be backed up, so nothing was upgraded. The cause is above."
  mv -T $backup.new $backup
}

start() {
  ln -sfn "$1" $versions/next && mv -T $versions/next $versions/current &&
    install -m 644 "$1/deploy/jackrow.service" $units && systemctl daemon-reload && systemctl restart jackrow
}

is_healthy() {
  curl --silent --fail --output /dev/null --noproxy '*' --max-time 10 \
    --retry 120 --retry-max-time 120 --retry-delay 1 --retry-all-errors "http://127.0.0.1:$port/healthz"
}

# The old version refuses a database that the new one has migrated. The server made a copy just before it did so.
undo_migration() {
  for copy in "$file".schema-*; do
    if [ -f "$copy" ] && [ ! "$copy" -ot $versions/switched ]; then
      as_server sh -ec '
        aside=$(mktemp -d "$1.failed-upgrade-XXXX")
        cp -p "$2" "$aside/copy"
        for part in "$1-wal" "$1-shm" "$1"; do [ ! -e "$part" ] || mv "$part" "$aside"; done
        mv "$aside/copy" "$1"' sh "$file" "$copy"
      return
    fi
  done
}

go_back() {
  why="This says why: sudo journalctl -u jackrow -n 50"
  [ -n "$previous" ] && [ "$previous" != "$new" ] || fail "jackrow did not start. $why"
  systemctl stop jackrow
  [ -z "$file" ] || undo_migration
  start "$previous" && is_healthy ||
    fail "neither the new version nor the one before it starts. The games are backed up in $backup. $why"
  rm -rf "$new"
  fail "the new version did not start, so the one before it is running again. $why"
}

[ "$(id -u)" = 0 ] || fail "run it with sudo"
name=$(host_name "${1:-$(setting JACKROW_PUBLIC_URL)}")
is_host_name "$name" || fail "give the name that players will type, as in: install.sh games.example.org"
[ "$(pwd -P)" = /opt/jackrow/deploy ] && [ -e ../.git ] || fail "the clone must be in /opt/jackrow"
[ -f /etc/caddy/Caddyfile ] || fail "install Caddy first: sudo apt install caddy"

mkdir -p $versions
exec 9<$versions
flock --nonblock 9 || fail "it is already running"
trap '' HUP # A dropped ssh connection must not leave a switch half made.

id jackrow >/dev/null 2>&1 || useradd --system --home-dir /var/lib/jackrow --shell /usr/sbin/nologin jackrow
[ -f /etc/jackrow.env ] || install -m 600 jackrow.env /etc/jackrow.env
read_port
database=$(setting JACKROW_DB)
case $database in
'') file=/var/lib/jackrow/.local/share/jackrow/games.db ;;
sqlite:*) file=${database#sqlite:///} ;;
*) file= ;;
esac

if [ ! -e $versions/current ] && [ -f $units/jackrow-backup.timer ] && [ -d /opt/jackrow/.venv ] &&
  git cat-file -e $release_0_2; then
  move_old_release
fi
previous=$(readlink $versions/current || true)
commit=$(git rev-parse --short=12 HEAD)
new=$versions/$commit

[ "$new" = "$previous" ] || unpack "$commit" "$new"
if ! JACKROW_DB=$database python3 "$new/run.py" --version; then
  [ "$new" = "$previous" ] || rm -rf "$new"
  fail "this version could not be installed, so nothing was upgraded. The cause is above."
fi
# A first install has nothing to back up.
if [ "$new" != "$previous" ] && { [ -s "$file" ] || { [ -z "$file" ] && [ -n "$previous" ]; }; }; then
  back_up
fi

if [ "$(setting JACKROW_PUBLIC_URL)" != "https://$name" ]; then
  sed -i -E "\$a JACKROW_PUBLIC_URL=https://$name
    /^\s*JACKROW_PUBLIC_URL\s*=/d" /etc/jackrow.env
fi
./update-caddy.sh
grep -qx 'import jackrow.caddy' /etc/caddy/Caddyfile || printf '\nimport jackrow.caddy\n' >>/etc/caddy/Caddyfile

touch $versions/switched
trap 'trap "" INT TERM; go_back' INT TERM
start "$new" && is_healthy || go_back
trap - INT TERM

if [ -f $units/jackrow-backup.timer ]; then # From release 0.2.
  if [ -n "$file" ]; then # The server now makes its own backups, but only of SQLite.
    systemctl disable --quiet --now jackrow-backup.timer
    rm -f $units/jackrow-backup.timer $units/jackrow-backup.service
  else
    sed -i "s|/opt/jackrow/|$versions/current/|" $units/jackrow-backup.service
  fi
  rm -rf /opt/jackrow/.venv
  systemctl daemon-reload
fi
find $versions -mindepth 1 -maxdepth 1 ! -name current ! -name "$commit" -exec rm -rf {} +
ln -sfn $versions/current/deploy/jackrow /usr/local/bin/jackrow
systemctl enable --quiet caddy jackrow
systemctl reload-or-restart caddy

echo "jackrow is running, and https://$name works once Caddy has its certificate, usually within a minute."
journalctl --unit jackrow --output cat | grep 'Your own link' | tail -n 1
