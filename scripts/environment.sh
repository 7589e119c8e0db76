# Sourced by the other scripts. `environment FOLDER [EXTRAS]` makes a virtual environment with the pinned
# dependencies and puts it first on PATH. Once that is done, it needs no network until the pins change.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

environment() {
  local folder=$root/$1 extras=${2:-} pins=--constraint=$root/constraints.txt afresh= wanted python
  wanted=$(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum; echo "$root")
  if [ "$(cat "$folder/installed" 2>/dev/null)" != "$wanted" ] || ! "$folder/bin/python" -c "" 2>/dev/null; then
    for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 ""; do
      [ -n "$python" ] || { echo "Wild Die needs Python 3.11 or newer: https://www.python.org/downloads/" >&2; exit 1; }
      "$python" -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null && break
    done
    echo "Setting up $1; this needs the internet, once." >&2
    # One whose Python has been upgraded away would keep its dead links.
    "$folder/bin/python" -c "" 2>/dev/null || afresh=--clear
    "$python" -m venv $afresh "$folder" ||
      { echo "Could not make $1. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }
    # The pins have no wheels for a Python that is newer than they are. Nor has mwparserfromhell since 3.14, and it
    # would ask for a C compiler.
    "$folder/bin/python" -c "import sys; sys.exit(sys.version_info >= (3, 16))" || pins=--prefer-binary
    WITH_EXTENSION=0 "$folder/bin/python" -m pip install --quiet --disable-pip-version-check \
      "$pins" --editable "$root$extras" ||
      { echo "Wild Die could not be set up. Check the internet connection, and try again." >&2; exit 1; }
    echo "$wanted" >"$folder/installed"
  fi
  export PATH=$folder/bin:$PATH
}

# `need PROGRAM PACKAGE` installs the Debian package if the program is missing.
need() {
  PATH=$PATH:/usr/sbin:$(printf '%s:' /usr/lib/postgresql/*/bin)/sbin command -v "$1" >/dev/null || install_package "$2"
}

install_package() {
  command -v apt-get >/dev/null || { echo "This needs the package $1: install it." >&2; exit 1; }
  local sudo=sudo
  [ "$(id -u)" != 0 ] || sudo=
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$1" >/dev/null
}

need_chromium() {
  # Playwright's own Chromium serves where the system has none to offer.
  if grep -qs '^ID=debian' /etc/os-release; then
    need chromium-headless-shell chromium-headless-shell
  elif ! command -v chromium chromium-browser google-chrome >/dev/null; then
    playwright install --with-deps chromium
  fi
  # The audit of the screens measures them in this wide font.
  need fc-list fontconfig
  [ -n "$(fc-list "DejaVu Sans")" ] || install_package fonts-dejavu-core
}

need_geckodriver() {
  # Debian does not package it.
  local folder=$root/.venv-geckodriver
  PATH=$PATH:$folder/bin
  command -v geckodriver >/dev/null && return
  command -v micromamba >/dev/null || { echo "This needs geckodriver on PATH, or micromamba to fetch it." >&2; exit 1; }
  micromamba create --quiet --yes --prefix "$folder" --channel conda-forge geckodriver
}

# Python 3.12 needs a call that Wine 8 lacks. pip would choose the dependencies of this system, so uv fetches them.
need_windows_python() {
  local folder=$root/.venv-windows
  if [ ! -e "$folder/python/python.exe" ]; then
    command -v micromamba >/dev/null || { echo "This needs micromamba, to fetch Python for Windows." >&2; exit 1; }
    micromamba create --quiet --yes --platform win-64 --prefix "$folder/python" --channel conda-forge python=3.11
  fi
  [ -e "$folder/tools/bin/uv" ] || { python -m venv "$folder/tools" && "$folder/tools/bin/pip" install --quiet uv; }
  "$folder/tools/bin/uv" pip install --quiet --only-binary :all: --target "$folder/packages" \
    --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
    --requirements "$root/pyproject.toml" --constraints "$root/constraints.txt"
}

# Makes the manual's `wilddie` work in any terminal, where the user has a folder for that. It replaces nothing.
offer_command() {
  local link=~/.local/bin/wilddie
  command -v wilddie >/dev/null && return
  if [[ :$PATH: = *":${link%/*}:"* ]] && mkdir -p "${link%/*}" && ln -s "$root/scripts/wilddie" "$link" 2>/dev/null; then
    echo "Added the command wilddie, as a link in ${link%/*}." >&2
  else
    printf 'Where the manual says wilddie, type %q\n' "$root/scripts/wilddie" >&2
  fi
}
