#!/bin/bash
# Usage: stick.sh FOLDER USER. Runs as root, with the kiosk's connection as its input and output.
#
# Mounts the USB stick on FOLDER for USER, and answers "mounted FOLDER"; or "absent", "several" or "unreadable".
# Once its input ends, it unmounts the stick and answers "released", or "failed" if writes may have been lost.
# So a kiosk that dies lets go of the stick. Nothing that the kiosk sends is looked at.
set -euo pipefail
folder=$1 user=$2

answer_and_stop() { echo "$1" && exit; }

# USB disks with a medium in them, of which nothing is mounted: a Pi may have booted from one.
sticks() {
    local disk transport bytes
    lsblk --nodeps --noheadings --raw --paths --bytes --output NAME,SIZE,TRAN | while read -r disk bytes transport; do
        if [[ $transport == usb && $bytes != 0 && -z $(lsblk --noheadings --raw --output MOUNTPOINT "$disk") ]]; then
            echo "$disk"
        fi
    done
}

# The device and type of a disk's largest FAT or exFAT filesystem. A Mac puts a small EFI one first.
filesystem() {
    lsblk --noheadings --raw --paths --bytes --sort SIZE --output NAME,FSTYPE "$1" | grep -E ' (vfat|exfat)$' | tail -n 1
}

udevadm settle --timeout=10 || true # the stick may have only just gone in
mapfile -t found < <(sticks)
((${#found[@]} > 0)) || answer_and_stop absent
((${#found[@]} == 1)) || answer_and_stop several
read -r device type < <(filesystem "${found[0]}") || answer_and_stop unreadable

mkdir -p "$folder"
options=nosuid,nodev,noexec,umask=077,uid=$(id -u "$user"),gid=$(id -g "$user")
mount -t "$type" -o "$options" "$device" "$folder" || answer_and_stop unreadable
trap 'umount --lazy "$folder"' EXIT
echo "mounted $folder"

cat >/dev/null || true # a kiosk that dies resets the connection
# A stick that was pulled can still be synced and unmounted without an error.
if sync --file-system "$folder" && lsblk "$device" >/dev/null && umount "$folder"; then
    trap - EXIT
    echo released
else
    echo failed
fi
