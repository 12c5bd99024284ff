#!/bin/sh
# Usage: prelink.sh OUT.a FREEGLUT.a SUPPORT.a GLUT.a OPENGL
#
# Joins GLUT, the text and shapes of freeglut, and OpenGL into an archive that a program is linked
# with. OPENGL is an archive, or a shared library that the program will be linked with too.
set -eu

out=$1 freeglut=$2 support=$3 glut=$4 opengl=$5
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

join() {
    ld -r -z noexecstack --strip-debug -o "$@"
}

# functions NM-ARGUMENT...
functions() {
    nm --defined-only --extern-only "$@" | sed -n 's/^[0-9a-f]* [TW] \(gl[A-Zu][[:alnum:]]*\)$/\1/p'
}

: >"$work/shared"
case $opengl in
*.a) set -- "$glut" "$opengl" ;;
*)
    set -- "$glut"
    functions --dynamic "$opengl" >"$work/shared"
    ;;
esac
join "$work/parts.o" --whole-archive "$@" --no-whole-archive \
    -u glutBitmapCharacter -u glutSolidCube -u glutSolidTeapot "$freeglut"
functions "$work/parts.o" >"$work/own"

# The table for glutGetProcAddress. A kernel that never calls that drops it.
{
    echo '.section .data.rel.ro.glut_functions, "aw"; .balign 8; .globl glut_functions; glut_functions:'
    sort -u "$work/own" "$work/shared" |
        sed 's/.*/.quad 1f, &; .pushsection .rodata.glut_names, "a"; 1: .asciz "&"; .popsection/'
    echo '.quad 0, 0'
} | as --noexecstack -o "$work/table.o"
join "$work/whole.o" "$work/parts.o" "$work/table.o"

# A program may have a function or a pointer of its own with one of these names. So each public name
# is a weak alias of a private one, which the library itself uses.
sed 's/.*/& _&/' "$work/own" >"$work/private"
sed 's/.*/& = _&;/' "$work/own" >"$work/aliases.ld"
objcopy --redefine-syms="$work/private" "$work/whole.o"
join "$work/glut.o" "$work/whole.o" "$work/aliases.ld"
printf '%s\n' 'gl[A-Z]*' 'glut[A-Z]*' 'tsr_*' >"$work/public"
objcopy --wildcard --keep-global-symbols="$work/public" "$work/glut.o"
objcopy --weaken-symbols="$work/own" "$work/glut.o"

join "$work/support.o" --whole-archive "$support"
rm -f "$out"
ar qcsD "$out" "$work/glut.o" "$work/support.o"
