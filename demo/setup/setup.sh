# shellcheck shell=bash
# What demo/run and tests/run share: installing packages, and building. All messages go to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() {
    echo "$*" >&2
}

# Prints the packages of these groups of packages.txt. A name also takes the groups that start with it and a dash.
list_packages() {
    local group
    for group in "$@"; do
        sed -nE "/^\[$group(-.*)?\]$/,/^$/{/^[a-z0-9]/p}" "$root/demo/setup/packages.txt"
    done | sort -u
}

# Installs what is missing of these groups.
install_packages() {
    local package wanted=() missing=() as_root=()
    mapfile -t wanted < <(list_packages "$@")
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "This is not Debian, so nothing is installed. You need your system's versions of: ${wanted[*]}"
        return
    fi
    local installed
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
    for package in "${wanted[@]}"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "Installing these Debian packages: ${missing[*]}"
    if [ "$(id -u)" != 0 ]; then
        command -v sudo >/dev/null || { say "That needs root, and there is no sudo. Install them, then run this again."; exit 1; }
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

# Configures a build folder with these Meson options: at first, and again when they or the installed packages change.
configure() {
    local folder=$1 stamp
    shift
    # Without NanoSVG the build goes on, and refuses SVG files.
    [ -f /usr/include/nanosvg/nanosvg.h ] || stamp=$("$root/demo/setup/unpack" trixie) || true
    stamp="${stamp:-} $root $* $(stat -c %Y /var/lib/dpkg/status 2>/dev/null || true)"
    stamp+=" $(cat "$("$root/demo/setup/unpack" --where sid)/unpacked" 2>/dev/null || true)"
    if [ -f "$folder/build.ninja" ] && [ "$(cat "$folder/configured" 2>/dev/null)" = "$stamp" ]; then return; fi
    say "Configuring $folder"
    if [ -f "$folder/build.ninja" ]; then set -- --reconfigure "$@"; fi
    quietly meson setup "$@" "$folder" "$root"
    echo "$stamp" >"$folder/configured"
}

build() {
    if ! ninja -n -C "$@" | grep -q 'no work to do'; then
        say "Building in $1"
        quietly ninja -C "$@"
    fi
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || { say "$output"; return 1; }
}
