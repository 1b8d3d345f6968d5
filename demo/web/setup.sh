# shellcheck shell=bash
# Adds to ../setup/setup.sh: builds the npm package, and installs the engines beside it, in build-web/.

# shellcheck source=../setup/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup/setup.sh"
export TSZ_WEB_BUILD=$root/build-web

build_web_package() {
    command -v npm >/dev/null || install_packages npm
    /usr/bin/python3 "$root/plugin/packaging/web.py" "$TSZ_WEB_BUILD" >/dev/null
}

install_engines() (
    mkdir -p "$TSZ_WEB_BUILD/npm" && cd "$TSZ_WEB_BUILD/npm" || exit
    exec 9>lock
    flock 9
    if cmp -s "$root/demo/web/package-lock.json" installed.json; then exit; fi
    say "Installing the web engines from npm"
    cp "$root"/demo/web/package{,-lock}.json .
    quietly npm ci --ignore-scripts && cp package-lock.json installed.json
)
