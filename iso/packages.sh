#!/bin/sh
# Usage: packages.sh install|check|list GROUP...
#
# Succeeds if all that the groups need is here. It looks for the things themselves, so any
# distribution will do. `check` names what is missing. `install` does too, and then, where there is
# apt, installs it: at once for root, after a question on a terminal, and otherwise not at all.
# `list` looks for nothing: it prints all of the groups' Debian packages.
set -eu

program() {
    for name; do
        command -v "$name" >/dev/null && return
    done
    return 1
}

library() {
    pkg-config --exists "$1"
}

header() {
    printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | gcc -E -x c - >/dev/null
}

grub_platform() {
    test -f "/usr/lib/grub/$1/modinfo.sh" || test -f "/usr/share/grub2/$1/modinfo.sh"
}

musl() {
    test -f "/usr/lib/x86_64-linux-musl/$1" || test -f "/usr/x86_64-linux-musl/lib64/$1" ||
        test -f "/usr/lib/musl/lib/$1"
}

qemu_display() {
    qemu-system-x86_64 -display help | grep -qx "$1"
}

mesa_driver() {
    find /usr/lib*/dri /usr/lib/*/dri -name "$1_dri.so" | grep -q .
}

shared_library() {
    find /usr/lib*/ /usr/local/lib*/ -maxdepth 2 -name "$1" | grep -q .
}

firmware() {
    grep -qs "$1" /usr/share/qemu/firmware/*.json
}

sanitizer() {
    test -f "$(clang -print-file-name="libclang_rt.$1-x86_64.a")"
}

file() {
    test -e "$1"
}

# need DEBIAN-PACKAGE KIND NAME: the package is missing unless `KIND NAME` succeeds.
need() {
    package=$1
    shift
    [ "$mode" != list ] && "$@" 2>/dev/null && return
    case "$packages " in *" $package "*) return ;; esac
    packages="$packages $package"
    things="${things:+$things, }$1 $2"
}

group() {
    case $1 in
    python)
        need python3 program python3
        ;;
    build)
        need meson program meson
        need ninja-build program ninja
        need gcc program gcc
        need binutils program strip
        need libc6-dev header stdio.h
        need pkgconf program pkg-config
        need libpng-dev library libpng
        need libstb-dev header stb/stb_sprintf.h
        need musl-dev musl libc.a
        ;;
    programs)
        need gcc program gcc
        need binutils program objcopy
        need libc6-dev header stdio.h
        need libpng-dev header png.h
        need musl-dev musl libc.a
        ;;
    image)
        need grub-common program grub-mkrescue grub2-mkrescue
        need grub-pc-bin grub_platform i386-pc
        need grub-efi-amd64-bin grub_platform x86_64-efi
        need xorriso program xorriso
        need mtools program mformat
        ;;
    qemu)
        need qemu-system-x86 program qemu-system-x86_64
        ;;
    qemu-window)
        need qemu-system-gui qemu_display gtk
        ;;
    uefi)
        need ovmf firmware OVMF
        ;;
    window)
        need libsdl2-dev library sdl2
        ;;
    models)
        need g++ program g++
        need libarchive-dev library libarchive
        need libassimp-dev library assimp
        need libdraco-dev library draco
        need libglib2.0-dev library glib-2.0
        need libjansson-dev library jansson
        need libsdl2-image-dev library SDL2_image
        need libtinygltf-dev library tinygltf
        need libxml2-dev library libxml-2.0
        need zlib1g-dev library zlib
        need libmeshoptimizer-dev header meshoptimizer.h
        ;;
    rare-textures)
        need libfreeimage3 shared_library libfreeimage.so.3
        ;;
    bench)
        need libegl-dev library egl
        need libgl-dev library gl
        need libmeshoptimizer-dev header meshoptimizer.h
        ;;
    # An installation needs none of these for its `gears`, and all of them to build a program.
    opengl | opengl-programs)
        need libgl-dev header GL/gl.h
        need libglu1-mesa-dev header GL/glu.h
        need libglut-dev header GL/freeglut.h
        ;;
    mesa | mesa-programs)
        need libosmesa6-dev header GL/osmesa.h
        ;;
    gle)
        need libgle3-dev header GL/gle.h
        ;;
    llvmpipe)
        need libgl1-mesa-dri mesa_driver swrast
        ;;
    units)
        need libcmocka-dev library cmocka
        ;;
    clang)
        need clang program clang
        need lld program ld.lld
        need libclang-rt-dev sanitizer tsan
        ;;
    style)
        need clang-format program clang-format
        need shellcheck program shellcheck
        need flake8 program flake8
        need mypy program mypy
        ;;
    tidy)
        need clang-tidy program clang-tidy
        ;;
    bochs)
        need bochs program bochs
        need bochsbios file /usr/share/bochs/BIOS-bochs-latest
        need vgabios file /usr/share/vgabios/vgabios.bin
        need bochs-sdl file /usr/lib/x86_64-linux-gnu/bochs/plugins/libbx_sdl2_gui.so
        ;;
    x11)
        need xvfb program Xvfb
        need xdotool program xdotool
        need imagemagick program identify
        ;;
    git)
        need git program git
        need make program make
        need xz-utils program xz
        ;;
    pictures)
        need pngquant program pngquant
        ;;
    bunny)
        need glmark2-data file /usr/share/glmark2/models/bunny.obj
        ;;
    *)
        echo "packages.sh: there is no group named $1" >&2
        exit 2
        ;;
    esac
}

# Sets `packages` and `things` to what is missing, and fails if anything is.
survey() {
    packages="" things=""
    for wanted; do
        group "$wanted"
    done
    test -z "$packages"
}

stop() {
    printf 'tessera: %s\n' "$1" >&2
    exit 1
}

not_installed() {
    for package; do
        dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null | grep -qx installed ||
            printf ' %s' "$package"
    done
}

install_as_root() {
    echo "Installing $*" >&2
    # apt refuses to run twice at once, so commands take turns. This file is their lock.
    exec 9<"$0"
    flock 9
    log=$({
        apt-get -qq update
        DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 \
            install --no-install-recommends "$@"
    } 2>&1 </dev/null) || stop "apt-get could not install $*:
$(printf '%s\n' "$log" | tail -n 5)"
}

install_as_user() {
    printf 'tessera: some packages are missing. This installs them:\n    %s\n' \
        "sudo apt install --no-install-recommends $*" >&2
    { [ "$mode" = install ] && [ -t 0 ] && [ -t 2 ]; } || exit 1
    printf 'Run it now? [y/N] ' >&2
    read -r answer || exit 1
    case $answer in
    [yY] | [yY][eE][sS]) ;;
    *) exit 1 ;;
    esac
    sudo apt install --no-install-recommends --yes "$@" >&2 ||
        stop "the packages were not installed; if apt did not find one, run: sudo apt update"
}

mode=$1
shift
survey "$@" && exit
if [ "$mode" = list ]; then
    echo "${packages# }"
    exit
fi

program apt-get || stop "missing: $things. Debian's names for the packages are:$packages"

# A probe also fails when the tool that it uses is missing, so ask dpkg as well.
# shellcheck disable=SC2086 # A list of words, as below.
absent=$(not_installed $packages)
if [ -n "$absent" ] && [ "$mode" = install ] && [ "$(id -u)" = 0 ]; then
    # shellcheck disable=SC2086
    install_as_root $absent
elif [ -n "$absent" ]; then
    # shellcheck disable=SC2086
    install_as_user $absent
fi
survey "$@" || stop "cannot find $things, though dpkg has$packages; check PATH, or reinstall"
