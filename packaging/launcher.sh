#!/bin/sh
# Starts the portable form of tezgah: its bundle, on the Deno runtime beside it.
# Hosts run this on every tool call, so it starts no other process unless it was reached through a symlink.
self=$0
while [ -L "$self" ]; do
  target=$(command -p readlink "$self")
  case $target in /*) self=$target ;; *) self=${self%/*}/$target ;; esac
done
case $self in /*) ;; *) self=$PWD/$self ;; esac
lib=${self%/*}/lib

export TEZGAH_LAUNCHER="$self"
export TEZGAH_OLD_DENO_DIR="${DENO_DIR-}" TEZGAH_OLD_DENO_NO_UPDATE_CHECK="${DENO_NO_UPDATE_CHECK-}"
export TEZGAH_OLD_DENO_NO_PACKAGE_JSON="${DENO_NO_PACKAGE_JSON-}" TEZGAH_OLD_DENO_V8_FLAGS="${DENO_V8_FLAGS-}"
export DENO_NO_UPDATE_CHECK=1 DENO_NO_PACKAGE_JSON=1
# All code is compiled, so that all is cached. A young heap of one size spares a hook collections and keeps --serve small.
export DENO_V8_FLAGS=--no-lazy,--min-semi-space-size=4,--max-semi-space-size=4
# Compiled code is kept with the install, and goes when it goes.
if [ -w "$lib" ]; then export DENO_DIR="$lib/cache"; fi

exec "$lib/deno" run --quiet --allow-all --no-config --no-lock --no-npm --no-remote "$lib/main.js" "$@"
