# shellcheck shell=bash
# Sourced by each NAME/run: reads its command line, and offers `launch`.
# Every example takes FILE WIDTH HEIGHT TIME PARTS [OUT.png], with absolute paths.

hosts=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
build=$(realpath "${TSZ_BUILD:-$hosts/../../build}")

usage() {
    cat >&2 <<USAGE
$1
usage: demo/run --host NAME FILE [--screenshot OUT.png] [--size WxH] [--time SECONDS] [--draw scene|engine|both]
--draw chooses between the scene, the engine's own sprites or objects, and both. A screenshot has the scene alone.
USAGE
    exit 2
}

declare -A options=([screenshot]='' [size]=1280x720 [time]=0 [draw]='')
file=
while (($#)); do
    case $1 in
    --screenshot=* | --size=* | --time=* | --draw=*)
        name=${1%%=*}
        options[${name#--}]=${1#*=}
        ;;
    --screenshot | --size | --time | --draw)
        (($# > 1)) || usage "$1 needs a value"
        options[${1#--}]=$2
        shift
        ;;
    -*) usage "unknown option $1" ;;
    *)
        [[ -z $file ]] || usage "more than one file: $1"
        file=$1
        ;;
    esac
    shift
done

[[ -n $file ]] || usage "no file to draw"
[[ ${options[size]} =~ ^[1-9][0-9]{0,3}x[1-9][0-9]{0,3}$ ]] || usage "--size takes WxH, such as 1280x720"
[[ ${options[time]} =~ ^-?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$ ]] || usage "--time takes a number"
[[ ${options[draw]} =~ ^(|scene|engine|both)$ ]] || usage "--draw takes scene, engine or both"

arguments=("$(realpath -ms -- "$file")" "${options[size]%x*}" "${options[size]#*x}" "${options[time]}")
if [[ -n ${options[screenshot]} ]]; then
    arguments+=("${options[draw]:-scene}" "$(realpath -ms -- "${options[screenshot]}")")
elif [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
    arguments+=("${options[draw]:-both}")
else
    echo "There is no display: add --screenshot OUT.png." >&2
    exit 1
fi

# A folder for the example's files, which goes at the end.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
game=$scratch/game
mkdir "$game"
cp "$hosts/walker.png" "$game"

# Builds an example that needs its engine's headers. They may have been installed after the build was set up.
build_example() {
    local target=demo/hosts/$1
    [[ -n ${TSZ_EXAMPLES_BUILT:-} ]] && return
    if ! ninja -C "$build" -t query "$target" &>/dev/null; then
        meson setup --reconfigure "$build" "$hosts/../.." >/dev/null
    fi
    ninja --quiet -C "$build" "$target" >&2
}

# Runs a command in that folder with the example's arguments. A screenshot gets a display of its own, which must not
# reset while an engine probes it and connects again.
launch() {
    cd "$game" || exit
    if [[ -n ${options[screenshot]} ]]; then
        env -u WAYLAND_DISPLAY SDL_VIDEODRIVER=x11 \
            xvfb-run --auto-servernum --server-args="-noreset -screen 0 ${options[size]}x24" "$@" "${arguments[@]}" >&2
    else
        "$@" "${arguments[@]}"
    fi
}
