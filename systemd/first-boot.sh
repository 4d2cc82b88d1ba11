#!/bin/bash
# `dice-kiosk card` puts this on a Pi's boot partition, beside the package. It installs the kiosk with no login.
#
#   first-boot.sh arrange   adds a service that runs the line below at every boot, until it has succeeded
#   first-boot.sh install   installs the package, and tells the screen and install.log how that goes
set -euo pipefail
umask 022

HERE=$(dirname "$(readlink -f "$0")")
UNIT=dice-kiosk-first-boot.service
PACKAGE=dice-kiosk.tar.gz
LOG=$HERE/install.log
UNPACKED=/var/tmp/dice-kiosk-first-boot

arrange() {
    cat >/etc/systemd/system/$UNIT <<END
[Unit]
Description=Install the dice table
RequiresMountsFor=$HERE
ConditionPathExists=$HERE/$PACKAGE
# A power cut may have left the kiosk enabled, and it would take the console.
Conflicts=getty@tty1.service dice-kiosk.service
After=getty@tty1.service

[Service]
ExecStart=/bin/bash $HERE/first-boot.sh install
TTYPath=/dev/tty1
StandardOutput=tty
StandardError=tty

[Install]
WantedBy=multi-user.target
END
    systemctl --quiet enable $UNIT
    sync
    # Imager's firstrun.sh has a boot to itself, and restarts the Pi when it ends.
    grep -q systemd.run= /proc/cmdline || systemctl start --no-block $UNIT
}

unpack() {
    echo "==> Checking the package"
    (cd "$HERE" && sha256sum --check --status $PACKAGE.sha256) || {
        echo "The package on the card is damaged. Run 'dice-kiosk card' again, and eject the card before you pull it out."
        return 1
    }
    rm -rf $UNPACKED && mkdir $UNPACKED && tar -xzf "$HERE/$PACKAGE" -C $UNPACKED --warning=no-timestamp
}

give_up() {
    local why
    why=$(grep -v '^install.sh: failed;' "$LOG" | tail -n 1)
    printf '\n%s\n\n%s\n\n%s\n%s\n' "THE DICE TABLE IS NOT INSTALLED YET" "${why#install.sh: }" \
        "Switch off and on to try again." "This report is on the card, as dice-kiosk/install.log." | tee -a "$LOG"
    sync
    exit 1
}

install_package() {
    local kernel_line
    kernel_line=$(cat "$HERE/../cmdline.txt")
    chvt 1 2>/dev/null || true # Raspberry Pi OS may be asking for a user name on another console
    printf '\033c%s\n\n' "Installing the dice table. This can take half an hour: leave the power on."
    { unpack && bash $UNPACKED/systemd/install.sh --no-start; } 2>&1 | tee "$LOG" || give_up
    systemctl --quiet disable $UNIT
    rm -rf /etc/systemd/system/$UNIT $UNPACKED "${HERE:?}/$PACKAGE" "$HERE/$PACKAGE.sha256"
    sync
    if [[ $(grep -o 'video=[^ ]*' "$HERE/../cmdline.txt") != "$(grep -o 'video=[^ ]*' <<<"$kernel_line")" ]]; then
        systemctl reboot # the screen's mode is set only at boot
    else
        systemctl start --no-block dice-kiosk
    fi
}

case ${1:-} in
arrange) arrange ;;
install) install_package ;;
*) echo "Usage: first-boot.sh arrange|install" >&2 && exit 2 ;;
esac
