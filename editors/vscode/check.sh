#!/bin/sh
# Checks the extension's types, lint and grammars, and packs it to animc.vsix in this folder.
set -eu
cd "$(dirname "$0")"
npm ci --ignore-scripts --no-audit --no-fund
npm run check
npm test
npm run package
