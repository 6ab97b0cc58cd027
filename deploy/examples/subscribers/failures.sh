#!/bin/sh
# Prints the oldest failed release that it has not printed before, with the nats CLI.
#
#   NATS_URL=nats://127.0.0.1:4222 NATS_USER=subscriber NATS_PASSWORD=… ./failures.sh
set -eu
nats consumer add BOOKEND failures-cli --filter 'bookend.*.*.*.*.release.failed.>' --pull --deliver all --defaults >/dev/null
nats consumer next BOOKEND failures-cli --raw
