#!/bin/sh
# The C compiler of the tests under `./dev coverage`. The programs that they build count branches
# too, into folders under ANIMC_COUNTS, which outlive the tests' own.
case " $* " in
*" -nostdlib "* | *" -shared "* | *" -fsanitize=thread "* | *" -E "* | *" -fsyntax-only "*)
    exec gcc "$@"
    ;;
esac
exec gcc "$@" -O0 --coverage -dumpdir "$(mktemp -d "$ANIMC_COUNTS/XXXXXXXX")/"
