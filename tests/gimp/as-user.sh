#!/usr/bin/env bash
# as-user.sh ACTIONS GIMP_COMMAND...: starts GIMP on the display, and takes ACTIONS with the functions below.
# GIMP's script calls (serve), which answers `tell` until the actions end.
set -euo pipefail
actions=$1
shift
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT

wait_until() {
  local deadline=$((SECONDS + 90))
  while ((SECONDS < deadline)); do
    "$@" && return
    sleep 0.03
  done
  echo "timed out: $*" >&2
  exit 1
}
# xdotool fails whenever a window closes under it, and so is tried again.
activate() { timeout 5 xdotool search --onlyvisible --name "$1" windowactivate --sync 2>/dev/null; }
focus() {
  wait_until activate "$1"
  sleep 0.5
}
press() {
  for key; do
    xdotool key "$key"
    sleep 0.3
  done
}
# Has GIMP evaluate Script-Fu.
tell() {
  echo "$1" >request.partial
  mv request.partial request
  wait_until test ! -e request
}
record() { tell "(begin (save-stack \"$1.stack\") (save-flat \"$1.png\"))"; }
count_previews() { grep -c "The preview is ready" gimp.log; }
has_more_previews() { (($(count_previews) > $1)); }
has_preview() { [[ $(grep -E "dialog is shown|preview is ready" gimp.log | tail -n 1) == *preview* ]]; }
wait_for_preview() { wait_until has_preview; }
# Takes an action that leads to a new preview, and waits for that. GTK clicks a button some time after its key, and not
# at all if another button's key comes first.
change() {
  wait_for_preview
  local before
  before=$(count_previews)
  "$@"
  wait_until has_more_previews "$before"
}
is_closed() { ! activate "$1"; }
open_dialog() {
  focus "layer.*GIMP"
  press alt+r h f
  focus "^Inpaint from Reference"
}
# GIMP's title counts the layers.
wait_for_layers() { focus " $1 layers.*GIMP"; }

openbox &
NO_AT_BRIDGE=1 G_MESSAGES_DEBUG=refpaint "$@" >gimp.log &
gimp=$!
wait_until test -e ready
eval "$actions"
touch finished
wait "$gimp"
