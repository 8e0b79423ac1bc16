#!/bin/sh
# Updates generated/, the copy that is committed for reading. With --verify it only checks it.
set -e
cd "$(dirname "$0")"
animc build assets/fighter.animc assets/stage.animc -o generated "$@"
