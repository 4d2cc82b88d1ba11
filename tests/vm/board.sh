#!/bin/bash
# Runs in the virtual machine at every boot, and makes it look like a Pi 5.
set -euo pipefail

# What Raspberry Pi OS has, and Debian has not.
groupadd --force --system gpio
cat >/etc/udev/rules.d/99-board.rules <<'END'
SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"
SUBSYSTEM=="video4linux", ATTR{name}=="Webcam", SYMLINK+="v4l/by-id/usb-Test_Webcam-video-index0"
END
udevadm control --reload
mkdir -p /usr/lib/systemd/journald.conf.d
printf '[Journal]\nStorage=volatile\n' >/usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf

# gpiozero takes the header's layout from the board's revision. This is the only change to the kiosk's unit.
{ cat /proc/cpuinfo && printf 'Revision\t: c04170\n'; } >/run/cpuinfo
mkdir -p /etc/systemd/system/dice-kiosk.service.d
printf '[Service]\nBindReadOnlyPaths=/run/cpuinfo:/proc/cpuinfo\n' >/etc/systemd/system/dice-kiosk.service.d/board.conf

# The header is not the first chip, as on recent Pi 5 kernels.
modprobe gpio-sim
mountpoint -q /sys/kernel/config || mount -t configfs none /sys/kernel/config
for label in gpio-brcmstb pinctrl-rp1; do
    chip=/sys/kernel/config/gpio-sim/$label
    [[ ! -d $chip ]] || continue # it is run again after an uninstall, for the unit's change alone
    mkdir -p "$chip/bank"
    echo 54 >"$chip/bank/num_lines"
    echo "$label" >"$chip/bank/label"
    echo 1 >"$chip/live"
done
ln -sfn "/sys/devices/platform/$(cat "$chip/dev_name")/$(cat "$chip/bank/chip_name")" /run/header
