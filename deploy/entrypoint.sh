#!/bin/sh
# Docker restarts a container at once, and Discord resets the token of a bot that logs in
# 1,000 times in a day. So after a failure this waits before it exits.
program="$(dirname "$0")/dist/src/main.js"
[ $# -eq 0 ] || exec node "$program" "$@"

trap 'kill -TERM "$child"; wait "$child"; exit 0' TERM INT
node "$program" &
child=$!
wait "$child" && exit 0

sleep "${RESTART_PAUSE:-120}" &
child=$!
wait "$child"
exit 1
