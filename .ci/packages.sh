# shellcheck shell=bash
# What each job needs from the system. Sourced by `dev` and `.ci/run`.

# A row is: group, Debian package, and a command or <header> that shows it is there.
package_table() {
    cat <<'END'
build   gcc                      cc
build   libc6-dev                <stdio.h>
build   cmake                    cmake
build   ninja-build              ninja
build   re2c                     re2c
build   lemon                    lemon
build   libxxhash-dev            <xxhash.h>
build   libstb-dev               <stb/stb_image.h>
build   zlib1g-dev               <zlib.h>
play    libmicrohttpd-dev        <microhttpd.h>
editor  neovim                   nvim
editor  npm                      npm
browser chromium                 chromium
browser chromium-driver          chromedriver
browser fonts-dejavu-core        chromium
test    libcmocka-dev            <cmocka.h>
test    python3                  python3
test    g++                      c++
test    clang                    clang
test    git                      git
test    make                     make
test    pkg-config               pkg-config
test    graphviz                 dot
lint    clang-format             clang-format
lint    clang-tidy               clang-tidy
lint    shellcheck               shellcheck
lint    flake8                   flake8
lint    mypy                     mypy
lint    node-typescript          tsc
lint    eslint                   eslint
lint    mandoc                   mandoc
lint    gcc-mingw-w64-x86-64     x86_64-w64-mingw32-gcc
lint    libsdl2-dev              sdl2-config
lint    libgl-dev                <GL/gl.h>
lint    libegl-dev               <EGL/egl.h>
peers   xvfb                     xvfb-run
peers   xauth                    xauth
peers   libgl1-mesa-dri          xvfb-run
bench   libgl-dev                <GL/gl.h>
bench   libegl-dev               <EGL/egl.h>
bench   libgl1-mesa-dri          <EGL/egl.h>
fuzz    libclang-rt-dev          clang
bench   ragel                    ragel
bench   time                     /usr/bin/time
peers   assimp-utils             assimp
peers   dpkg-dev                 dpkg-shlibdeps
peers   file                     file
board   gcc-arm-none-eabi        arm-none-eabi-gcc
board   libnewlib-arm-none-eabi  arm-none-eabi-gcc
board   qemu-system-arm          qemu-system-arm
board   gcc-avr                  avr-gcc
board   avr-libc                 avr-gcc
board   simavr                   simavr
peers   musl-tools               musl-gcc
peers   llvm                     llvm-lib
peers   lld                      lld-link
cross   qemu-user                qemu-ppc
cross   gcc-powerpc-linux-gnu    powerpc-linux-gnu-gcc
cross   libc6-dev-powerpc-cross  powerpc-linux-gnu-gcc
cross   gcc-aarch64-linux-gnu    aarch64-linux-gnu-gcc
cross   libc6-dev-arm64-cross    aarch64-linux-gnu-gcc
cross   gcc-mingw-w64-x86-64     x86_64-w64-mingw32-gcc
cross   libz-mingw-w64-dev       x86_64-w64-mingw32-gcc
cross   wine                     wine
cross   wine64                   wine
END
}

has_apt() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

is_installed() {
    local package=$1 sign=$2
    if has_apt && [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *" installed" ]]; then
        return 0
    fi
    case $package:$sign in
    *:"<"*) echo "#include $sign" | cc -E -x c - >/dev/null 2>&1 ;;
    # These bring no command of their own, so only the package manager can tell.
    lib*-cross:* | libz-mingw* | libnewlib* | avr-libc:* | fonts-* | libclang* | wine64:*) ! has_apt && command -v "$sign" >/dev/null ;;
    *) command -v "$sign" >/dev/null ;;
    esac
}

# need GROUP...: installs what is missing on Debian and Ubuntu. Elsewhere it names it and fails.
need() {
    local group package sign missing=() as_root=()
    while read -r group package sign; do
        if [[ " $* " == *" $group "* ]] && ! is_installed "$package" "$sign"; then
            missing+=("$package")
        fi
    done <<<"$(package_table)"
    if ((${#missing[@]} == 0)); then
        return 0
    fi
    if ((EUID != 0)); then
        as_root=(sudo)
    fi
    if ! has_apt || { ((EUID != 0)) && ! command -v sudo >/dev/null; }; then
        echo "Please install these first (the names are Debian's): ${missing[*]}" >&2
        return 1
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# The oldest CMake that the project declares, for the test of it. Debian has only a newer one.
need_oldest_cmake() {
    local prefix=build/oldest-cmake
    if [[ -x $prefix/bin/cmake ]]; then
        return 0
    fi
    if ! command -v micromamba >/dev/null; then
        echo "Please install micromamba, which fetches CMake 3.21 from conda-forge" >&2
        return 1
    fi
    micromamba create -y -q -p "$PWD/$prefix" -c conda-forge cmake=3.21 >&2
}
