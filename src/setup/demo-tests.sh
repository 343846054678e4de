#!/bin/sh
# shellcheck disable=SC1091
. ./price.sh

status=0
expect() {
  if [ "$2" = "$3" ]; then echo "ok: $1"; else echo "FAILED: $1 (got $2, wanted $3)" && status=1; fi
}

expect "three at 20 cost 60" "$(total 3 20 0)" 60
expect "a discount of 5 leaves 55" "$(total 3 20 5)" 55
exit "$status"
