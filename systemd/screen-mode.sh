#!/bin/bash
# Usage: screen-mode.sh KERNEL_LINE DRM_FOLDER. Runs as root when the kiosk is installed, and at each boot.
#
# A Pi drives a 4K television at 30 Hz unless it is told otherwise. This asks the kernel for 1080p at 60 Hz on each socket
# that has one, from the next boot, and takes that back when a smaller screen is there. A mode that somebody else set stays.
set -euo pipefail
kernel_line=$1 drm=$2
MODE=1920x1080@60
WIDEST=2560 # pixels that a Pi drives at 60 Hz

# Of the screen's preferred mode, which is the first timing in its EDID. Fails if no screen answers.
own_width() {
    local low high
    read -r low _ high < <(od -An -tu1 -j56 -N3 "$1" 2>/dev/null) && echo $((high >> 4 << 8 | low))
}

[[ -f $kernel_line ]] || exit 0
before=$(head -n 1 "$kernel_line" | tr -d '\r')
line="$before "
for edid in "$drm"/card*-HDMI-A-*/edid; do
    width=$(own_width "$edid") || continue
    socket=$(basename "$(dirname "$edid")")
    option=video=${socket#card*-}:
    if ((width <= WIDEST)); then
        line=${line/ $option$MODE / }
    elif [[ $line != *"$option"* ]]; then
        line+="$option$MODE "
    fi
done

if [[ $line != "$before " ]]; then # half a kernel line would stop the Pi from booting, so it is replaced whole
    echo "${line% }" >"$kernel_line.new"
    sync "$kernel_line.new"
    mv "$kernel_line.new" "$kernel_line"
    sync "$(dirname "$kernel_line")"
fi
