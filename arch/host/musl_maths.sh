#!/bin/sh
# Usage: musl_maths.sh OUT.o MUSL.a
#
# The results of these functions differ between C libraries, so a process gets a kernel's.
set -eu

out=$1 musl=$2
names=$(mktemp)
trap 'rm -f "$names"' EXIT

for name in acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp10 exp2 expm1 \
    hypot lgamma log log10 log1p log2 pow sin sincos sinh tan tanh tgamma fmax fmin \
    cabs carg ccos cexp clog cpow csin csqrt ctan; do
    printf '%s\n' "$name" "${name}f" "${name}l"
done >"$names"
printf '%s\n' qsort qsort_r rand rand_r srand random srandom initstate setstate >>"$names"
sed 's/^/--undefined=/' "$names" | xargs ld -r --strip-debug -o "$out" "$musl"
objcopy --keep-global-symbols="$names" "$out"
objcopy --weaken-symbols="$names" "$out"
