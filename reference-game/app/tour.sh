#!/usr/bin/env bash
# Plays the real window under Xvfb with the mouse and keys, checks it, and takes a picture of every screen.
#
#   reference-game/app/tour.sh FOLDER [WIDTH HEIGHT]   every screen, as FOLDER/NAME.png; the window is 16:9
#   reference-game/app/tour.sh --readme                docs/images/drawing-board.png

set -euo pipefail
[[ $# == 1 || $# == 3 ]] || { sed -n 's/^#   /usage: /p' "$0" >&2 && exit 2; }
width=${2:-1280} height=${3:-720}
root=$(realpath "$(dirname "$0")/../..")
if [[ -z ${TOUR_HAS_DISPLAY:-} ]]; then
    # The tests build the app too, and sharing their build saves minutes.
    cargo test --locked --manifest-path "$root/Cargo.toml" --workspace --test app --no-run
    TOUR_HAS_DISPLAY=1 exec xvfb-run --auto-servernum --server-args "-screen 0 ${width}x${height}x24" "$0" "$@"
fi

scratch=$(mktemp -d)
[[ $1 == --readme ]] && pictures=$scratch || pictures=$1
mkdir -p "$pictures"
env -u WAYLAND_DISPLAY WINIT_X11_SCALE_FACTOR=1 XDG_DATA_HOME="$scratch" \
    "${CARGO_TARGET_DIR:-$root/target}/debug/dungeon-app" --seed 1 &
app=$!
trap 'kill "$app"; rm -rf "$scratch"' EXIT

fail() { echo "error: $*" >&2 && exit 1; }

# expect TITLE: waits for the screen of that name, which the window's title gives.
expect() {
    window=$(timeout "${TOUR_PATIENCE:-120}" xdotool search --sync --onlyvisible --name "^The Huddle: ($1)$") || {
        import -window root "$pictures/failure.png"
        fail "the $1 screen never came; see $pictures/failure.png"
    }
}

# Software rendering is slow, and each event needs a frame of its own.
pause() { sleep "${TOUR_PAUSE:-0.25}"; }
# Places are those of a 1280 x 720 window.
point() { xdotool mousemove $(($1 * width / 1280)) $(($2 * height / 720)) && pause; }
click() { point "$1" "$2" && xdotool click 1 && pause; }
key() { xdotool key "$1" && pause; }
drag() {
    point "$1" "$2" && xdotool mousedown 1 && pause
    point $(($1 + 20)) $(($2 + 20)) && point "$3" "$4" && xdotool mouseup 1 && pause
}
tab() {
    local -A places=([Replays]=404 [Hints]=522 [Goal]=640 [Learn]=758 [Preview]=876)
    click "${places[$1]}" 28 && expect "$1"
}
picture() {
    point 2 2 && pause && import -window "$window" "$pictures/$1.png"
    (($(identify -format %k "$pictures/$1.png") > 200)) || fail "the $1 screen is blank"
}
# How long a search takes depends on its luck and on the machine, so the tour does not wait for its end.
stop_learning() {
    [[ $(xdotool getwindowname "$window") != *Learning ]] || click 872 680
    expect Learn
}
play_fast() { click 596 680 && key space; }

expect Map
xdotool windowmove "$window" 0 0 windowsize "$window" "$width" "$height" windowfocus "$window"
sleep 2
picture guide
key Escape && picture map

# The boss, with everyone doing the obvious: Taunt, Heal the warrior, Fireball.
click 1080 594 && expect Fight
key 1 && key q && click 640 138
key 2 && key q && click 640 292
key 3 && key q && picture orders && click 640 138
key space && sleep 4 && picture boss
click 596 680 && expect Defeat && picture defeat
click 800 440 && expect Hints && picture empty-board

# The paper's hints, with markers added to the last: "a white sword: hide behind the pillar".
click 980 28 && click 510 496 && picture files && key Escape
click 170 588
drag 640 138 640 300 && drag 640 292 730 250 && drag 808 418 830 470
picture markers

# The same idea as a condition, with a commitment.
click 270 458 && click 1030 150 && drag 640 418 640 491
click 1106 222 && click 1010 254 && picture menu && click 1050 313
click 1206 222 && picture manner && click 1100 366 && click 1120 425
click 1106 222 && picture drawing-board
if [[ $1 == --readme ]]; then
    mkdir -p "$root/docs/images"
    convert "$pictures/drawing-board.png" -strip +dither -colors 255 "PNG8:$root/docs/images/drawing-board.png"
    exit
fi
click 980 28 && click 425 370 && key Escape
exported=$scratch/huddle-dungeon/boss-strategy.json
tr -d ' \n' <"$exported" | grep -q '"mage":{"position":\[33\.' || fail "the exported hints lack the dragged marker"
tr -d ' \n' <"$exported" | grep -q '"if":{"boss":{"sword":"white"}}' || fail "the exported hints lack the condition"
tr -d ' \n' <"$exported" | grep -q '"until":"done"' || fail "the exported hints lack the commitment"
# Back to the paper's hints alone.
click 980 28 && click 510 496 && key Escape

tab Goal && picture goal
tab Learn && picture before-learning
click 490 680 && expect Learning && picture learning
sleep 10 && stop_learning && picture learned
tab Preview && click 560 680 && picture preview
click 1140 28 && expect Fight && play_fast && expect 'Victory|Defeat' && picture verdict
click 480 429 && expect Replays && click 560 680 && picture replays

# The minions, with a huddle from a paused moment.
click 52 28 && expect Map && click 470 545 && expect Fight
key 1 && key q && click 766 208
key 2 && key w && click 640 488
key 3 && key w && click 740 320
key space && sleep 7 && picture minions
key h && expect Hints && click 270 86 && picture mid-fight-board
tab Learn && click 490 680 && expect Learning && sleep 1 && stop_learning && picture advice

for save in boss.huddle boss.plan minions.huddle progress.json; do
    [[ -s $scratch/huddle-dungeon/$save ]] || fail "$save is not in the data folder"
done
echo "The tour is in $pictures"
