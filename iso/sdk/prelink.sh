#!/bin/sh
# Usage: prelink.sh OUT.a host|kernel app|demo MUSL.a LIBRARY...
#
# Joins the libraries into one object, in an archive that a user's program is linked with.
set -eu

out=$1 port=$2 kind=$3 musl=$4
shift 4
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

ld -r -z noexecstack --strip-debug -o "$work/runtime.o" --whole-archive "$@"

# A program may use any name of its own, such as `fail` or `cpus`. A demo calls those very ones.
if [ "$kind" = app ]; then
    printf '%s\n' 'tsr_*' '__wrap_*' boot_entry memcpy memmove memset memcmp >"$work/public"
    objcopy --wildcard --keep-global-symbols="$work/public" "$work/runtime.o"
fi

# The results of these differ between C libraries, so a process gets the ones that a kernel has.
if [ "$port" = host ]; then
    for name in acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp10 exp2 expm1 \
        hypot lgamma log log10 log1p log2 pow sin sincos sinh tan tanh tgamma fmax fmin \
        cabs carg ccos cexp clog cpow csin csqrt ctan; do
        printf '%s\n' "$name" "${name}f" "${name}l"
    done >"$work/shared"
    printf '%s\n' qsort qsort_r rand rand_r srand random srandom initstate setstate >>"$work/shared"
    sed 's/^/--undefined=/' "$work/shared" | xargs ld -r --strip-debug -o "$work/musl.o" "$musl"
    objcopy --keep-global-symbols="$work/shared" "$work/musl.o"
    objcopy --weaken-symbols="$work/shared" "$work/musl.o"
fi

rm -f "$out"
ar qcsD "$out" "$work"/*.o
