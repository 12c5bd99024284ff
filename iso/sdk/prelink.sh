#!/bin/sh
# Usage: prelink.sh OUT.a host|kernel app|demo MATHS.o LIBRARY...
#
# Joins the libraries into one object, in an archive that a user's program is linked with.
set -eu

out=$1 port=$2 kind=$3 maths=$4
shift 4
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

ld -r -z noexecstack --strip-debug -o "$work/runtime.o" --whole-archive "$@"

# A program may use any name of its own, such as `fail` or `cpus`. A demo calls those very ones.
if [ "$kind" = app ]; then
    printf '%s\n' 'tsr_*' '__wrap_*' boot_entry memcpy memmove memset memcmp >"$work/public"
    objcopy --wildcard --keep-global-symbols="$work/public" "$work/runtime.o"
fi

if [ "$port" = host ]; then
    cp "$maths" "$work/musl.o"
fi

rm -f "$out"
ar qcsD "$out" "$work"/*.o
