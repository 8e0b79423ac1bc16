#!/bin/sh
# Updates generated/, the copy that is committed for reading. With --verify it only checks it.
set -e
cd "$(dirname "$0")"
animc build assets/pet.moa --clips assets/clips.csv --events assets/events.csv --dispatch packed \
    -o generated "$@"
animc build assets/whim.set -o generated "$@"
