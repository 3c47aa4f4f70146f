#!/bin/sh
# Docker restarts a container at once, and Discord resets the token of a bot that logs in
# 1,000 times in a day. So after a failure this waits before it exits.
program="$(dirname "$0")/dist/src/main.js"
[ $# -eq 0 ] || exec node "$program" "$@"

trap 'kill -TERM "$child"; wait "$child"; exit 0' TERM INT
node "$program" &
child=$!
wait "$child" && exit 0

pause="${RESTART_PAUSE:-120}"
case "$pause" in *[!0-9]*)
  echo "throwdown: RESTART_PAUSE must be a number of seconds, not \"$pause\". Waiting 120." >&2
  pause=120
esac
sleep "$pause" &
child=$!
wait "$child"
exit 1
