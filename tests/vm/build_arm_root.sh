#!/bin/bash
# Unpacks Debian 13's arm64 Python and the installer's Python packages in the folder given, unless they are up to date.
set -euo pipefail

HERE=$(dirname "$(readlink -f "$0")")
OUT=$(readlink -m "$1")
packages=$(sed -n '/^PACKAGES=(/,/^)/{//!p}' "$HERE/../../systemd/install.sh" | grep -o 'python3-[^ ]*' | xargs)

recipe=$({ cat "$0" && echo "$packages"; } | sha256sum)
[[ $(cat "$OUT/recipe" 2>/dev/null) != "$recipe" ]] || exit 0

mkdir -p "$OUT"
rm -rf --one-file-system "$OUT/root" "$OUT/recipe"
mmdebstrap --variant=extract --arch=arm64 --include="$packages" trixie "$OUT/root"
ln -sfn usr/lib "$OUT/root/lib"
echo "$recipe" >"$OUT/recipe"
