#!/usr/bin/env bash
# Plays the lesson in Chromium, and makes docs/images/huddle.gif of it.

# shellcheck source=.ci/tools.sh
source "$(dirname "$0")/../../.ci/tools.sh"

need_apt imagemagick
need_browser
make_scratch
node reference-game/app/browser/checks/record.js "$SCRATCH"

# A frame's file is NUMBER-DELAY.png. One palette for all lets a frame hold only what has changed.
frames=()
for frame in "$SCRATCH"/*-*.png; do
    mogrify -resize 960x "$frame"
    delay=${frame##*-}
    frames+=(-delay "${delay%.png}" "$frame")
done
convert "$SCRATCH"/*-*.png -sample 25% -append +dither -colors 200 -unique-colors "$SCRATCH/palette.png"
convert "${frames[@]}" +dither -remap "$SCRATCH/palette.png" -layers Optimize -loop 0 docs/images/huddle.gif
wc --bytes docs/images/huddle.gif
