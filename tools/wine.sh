#!/usr/bin/env bash
# Runs Windows' own Python on this checkout, under Wine: tools/wine.sh FOLDER ARGUMENT...
# The first run fills FOLDER. It needs Wine with its preloader, MinGW's compiler, micromamba and uv.
# Without the preloader, Linux now and then puts a new process's heap at an address that Wine needs. Starting the
# process then fails with Windows' error 1359.
set -euo pipefail
home=$(realpath -m "$1")
project=$(realpath "$(dirname "$0")/..")
packages=$home/cpython/Lib/site-packages
export WINEPREFIX=$home/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe="

install_python() {
    # Newer Pythons ask Windows' WMI about the system, and Wine 8 crashes on that.
    micromamba create --yes --quiet --platform win-64 --channel conda-forge --prefix "$home/cpython" python=3.11 pip
    # Unlike pip, uv can judge a requirement's markers for another system. NumPy 2 calls a function that Wine 8 lacks.
    uv pip install --quiet --python python3 --python-version 3.11 --python-platform windows --target "$packages" \
        --requirements "$project/pyproject.toml" --extra host --extra png --extra data --extra env "numpy<2" \
        hypothesis ipykernel nbclient pytest pytest-xdist websocket-client websockets
}

prepare_wine() {
    wine winecfg -v win10 </dev/null &>/dev/null
    ln -sf /usr/share/fonts/truetype/dejavu/*.ttf "$WINEPREFIX/drive_c/windows/Fonts/"
    # wasmtime takes its random numbers from a library that Wine 8 doesn't have.
    x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" -x c - -lbcrypt <<'C'
#include <windows.h>
#include <bcrypt.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *buffer, SIZE_T length) {
    return BCryptGenRandom(NULL, buffer, length, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}
C
}

if [[ ! -e $home/ready ]]; then
    mkdir -p "$home"
    install_python
    prepare_wine
    touch "$home/ready"
fi
echo "Z:$project/src" >"$packages/vollschaf.pth"
# Python under Wine needs a pipe: it can't use a Linux file or terminal as its output. Wine's own processes may keep
# that pipe open for ever, so its reader is ended instead of being waited for.
exec 3> >(exec cat)
reader=$!
status=0
env -u PYTHONPATH timeout 30m wine "$home/cpython/python.exe" "${@:2}" </dev/null >&3 2>&3 3>&- || status=$?
sleep 1
kill "$reader"
exit "$status"
