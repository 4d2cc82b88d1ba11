#!/bin/bash
# Turns 64-bit Raspberry Pi OS Lite (Bookworm or Trixie) into a dice table that starts at boot.
set -euo pipefail
umask 022

SOURCE=$(dirname "$(dirname "$(readlink -f "$0")")")
NAME=dice-kiosk
PROGRAM=/opt/$NAME
DATA=/var/lib/$NAME
COMMAND=/usr/local/bin/$NAME
STICK_HELPER=/usr/local/libexec/$NAME-stick
SCREEN_HELPER=/usr/local/libexec/$NAME-screen-mode
UNITS=("$NAME"{,-screen-mode}.service "$NAME"-power-off.{path,service} "$NAME"-stick{.socket,@.service})
JOURNAL_SETTINGS=/etc/systemd/journald.conf.d/$NAME.conf
BOARD_WATCHDOG=/etc/systemd/system.conf.d/$NAME.conf
WIFI_SETTINGS=/etc/NetworkManager/conf.d/$NAME.conf
# NetworkManager reads this folder and never writes to it, so a power cut cannot empty what is there.
SPARE_WIFI=/usr/lib/NetworkManager/system-connections/$NAME
KERNEL_LINE=/boot/firmware/cmdline.txt
# Notes of what was changed outside our own files, for the uninstaller to put back.
CHANGED=$PROGRAM/changed
NETWORK_TRIES=12

# All from apt: pip's pygame cannot draw without a desktop, and pip's numpy breaks picamera2.
PACKAGES=(
    python3-opencv python3-numpy python3-pygame python3-gpiozero
    python3-click python3-tomlkit python3-platformdirs python3-pil python3-yaml
    python3-bs4 python3-regex
    python3-aiohttp python3-segno python3-ifaddr
    fontconfig fonts-noto-core fonts-wqy-microhei fonts-noto-color-emoji
    python3-venv python3-setuptools python3-wheel
    libegl1 libegl-mesa0 libgles2 libgl1 libgl1-mesa-dri v4l-utils alsa-utils
)
PI_PACKAGES=(python3-lgpio python3-picamera2)
APT=(apt-get -o DPkg::Lock::Timeout=300 install -y --no-install-recommends)

usage() {
    cat <<END
Usage: sudo systemd/install.sh [--board-watchdog] [--no-start]  install, or upgrade and keep the data
       sudo systemd/install.sh --uninstall [--purge]            remove; --purge deletes the data too

--board-watchdog restarts the whole Pi if its kernel hangs. Trixie does this already.
--no-start leaves the kiosk stopped until the next boot.
END
}

say() { echo "==> $*"; }
refuse() { echo "install.sh: $*" >&2; exit 2; }
booted() { [[ -d /run/systemd/system ]]; } # not so while an image is being built
release() { sed -n 's/^VERSION_CODENAME=//p' /etc/os-release; }

check_machine() {
    [[ $(release) =~ ^(bookworm|trixie)$ ]] || refuse "this needs Raspberry Pi OS Bookworm or Trixie"
    [[ $(getconf LONG_BIT) == 64 ]] || refuse "this needs the 64-bit Raspberry Pi OS"
    command -v systemctl >/dev/null || refuse "this needs systemd"
    [[ -f $SOURCE/pyproject.toml ]] || refuse "run this script from a whole copy of the project"
    if [[ $(stat -f -c %T /) == overlayfs ]]; then
        say "Warning: / is an overlay, so this install and all scores may vanish at the next boot"
    fi
}

# By its package archive, which is there while an image is still being built. /etc/rpi-issue is written last.
is_pi_os() {
    grep -rqs '^[^#]*archive\.raspberrypi\.' /etc/apt/sources.list /etc/apt/sources.list.d ||
        grep -qs "^Raspberry Pi" /proc/device-tree/model
}

# Just after boot, Wi-Fi may be late, and apt refuses its lists until the clock has been set.
update_package_lists() {
    local tries=1
    until apt-get -qq update --error-on=any; do
        ((tries++ < NETWORK_TRIES)) || refuse "the package servers cannot be reached. Plug in a network cable, or check the Wi-Fi's name, password and country"
        say "Waiting for the network ($tries of $NETWORK_TRIES)"
        sleep 10
    done
}

install_packages() {
    local package missing=() wanted=("${PACKAGES[@]}")
    if is_pi_os; then
        wanted+=("${PI_PACKAGES[@]}")
    else
        say "Not a Raspberry Pi: leaving out ${PI_PACKAGES[*]}"
    fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0 # so an upgrade needs no network
    say "Installing ${#missing[@]} packages and what they need (about 1 GB the first time)"
    update_package_lists
    export DEBIAN_FRONTEND=noninteractive
    dpkg --configure --pending || true # after a power cut. --fix-broken mends what this cannot
    "${APT[@]}" --fix-broken
    "${APT[@]}" --reinstall "${missing[@]}"
}

add_user() {
    local group
    id "$NAME" &>/dev/null || useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin "$NAME"
    for group in video render input audio gpio; do
        if getent group "$group" >/dev/null; then usermod --append --groups "$group" "$NAME"; fi
    done
    install -d -m 0750 "$DATA"
    chown -hR "$NAME:$NAME" "$DATA"
}

# The new version is built beside the running one, and takes over only once it is known to load.
build_release() {
    local copy=$NEW/source pip=("$NEW/bin/python" -I -m pip --disable-pip-version-check --no-cache-dir --quiet)
    say "Building $NAME"
    chmod 0755 "$NEW"
    /usr/bin/python3 -m venv --system-site-packages "$NEW"
    mkdir "$copy" # pip would leave root's files in the original
    cp -r "$SOURCE"/{pyproject.toml,README.md,LICENSE,hardware,kiosk,vision} "$copy"
    chmod -R a+rX "$copy"
    "${pip[@]}" install --no-deps --no-index --no-build-isolation "$copy"
    rm -r "$copy"
    if dpkg --compare-versions "$(dpkg-query -W -f '${Version}' python3-gpiozero)" lt 2.0.1; then
        "${pip[@]}" install --no-deps --ignore-installed gpiozero==2.0.1 # Debian's own is too old for a Pi 5
    fi
    (cd / && PYGAME_HIDE_SUPPORT_PROMPT=1 setpriv --reuid="$NAME" --regid="$NAME" --init-groups \
        "$NEW/bin/python" -I -W ignore -c "import kiosk.cli.main, kiosk.cli.play, kiosk.web.server.routes")
}

switch_release() {
    local old
    sync
    if booted && [[ -e /etc/systemd/system/$NAME.service ]]; then systemctl stop "$NAME"; fi
    ln -sfn "$NEW" "$PROGRAM/next"
    trap - EXIT
    mv -T "$PROGRAM/next" "$PROGRAM/current"
    sync
    for old in "$PROGRAM"/release-*; do
        [[ $old == "$NEW" ]] || rm -rf "$old"
    done
}

# Half a kernel line would stop the Pi from booting, so it is replaced whole.
edit_kernel_line() {
    sed "$1" "$KERNEL_LINE" >"$KERNEL_LINE.new"
    sync "$KERNEL_LINE.new"
    mv "$KERNEL_LINE.new" "$KERNEL_LINE"
}

# On Trixie, netplan makes the Wi-Fi's profiles afresh at each boot, from files that a power cut can empty.
# Each gets a spare copy, which NetworkManager tries last.
set_up_wifi() {
    local profile spare
    [[ -d /etc/NetworkManager ]] || return 0
    install -D -m 0644 "$SOURCE/systemd/wifi.conf" "$WIFI_SETTINGS"
    for profile in /run/NetworkManager/system-connections/netplan-*.nmconnection; do
        grep -qsx type=wifi "$profile" || continue
        spare=$SPARE_WIFI-$(basename "$profile")
        sed -e '/^\[connection\]/,/^$/{/^uuid=/d; /^autoconnect-priority=/d; s/^id=/autoconnect-priority=-100\nid=spare /}' "$profile" |
            install -D -m 0600 /dev/stdin "$spare"
    done
}

set_up_system() {
    local unit
    install -D -m 0755 "$SOURCE/systemd/$NAME.sh" "$COMMAND"
    install -D -m 0755 "$SOURCE/systemd/stick.sh" "$STICK_HELPER"
    install -D -m 0755 "$SOURCE/systemd/screen-mode.sh" "$SCREEN_HELPER"
    for unit in "${UNITS[@]}"; do install -m 0644 "$SOURCE/systemd/$unit" /etc/systemd/system; done
    install -D -m 0644 "$SOURCE/systemd/journald.conf" "$JOURNAL_SETTINGS"
    mkdir -p "$CHANGED"
    if $board_watchdog && [[ $(release) == bookworm ]]; then
        mkdir -p "$(dirname "$BOARD_WATCHDOG")"
        printf '[Manager]\nRuntimeWatchdogSec=14\n' >"$BOARD_WATCHDOG" # the chip cannot count to 16
    fi
    if [[ -f $KERNEL_LINE ]] && ! grep -q consoleblank= "$KERNEL_LINE"; then
        touch "$CHANGED/kernel-line"
        edit_kernel_line '1s/[[:space:]]*$/ consoleblank=0/'
    fi
    "$SCREEN_HELPER" "$KERNEL_LINE" /sys/class/drm
    set_up_wifi
    if [[ -L /etc/systemd/system/display-manager.service && $(systemctl get-default) == graphical.target ]]; then
        say "A desktop would hold the screen, so this machine will now boot without it: reboot afterwards"
        touch "$CHANGED/desktop"
        systemctl --quiet set-default multi-user.target
    fi
    systemctl --quiet enable "$NAME" "$NAME-screen-mode"
    sync
}

install_kiosk() {
    check_machine
    install_packages
    add_user
    mkdir -p "$PROGRAM"
    NEW=$(mktemp -d "$PROGRAM/release-XXXXXX")
    trap 'rm -rf "$NEW"; echo "install.sh: failed; any earlier version and its data are as they were" >&2' EXIT
    build_release
    switch_release
    set_up_system
    say "Installed. The kiosk starts at every boot; 'sudo $NAME doctor' checks its devices"
    if booted; then
        systemctl daemon-reload
        systemctl restart systemd-journald
        journalctl --flush # from RAM to the card
        # Last, and not waited for: the kiosk takes the console that this script may be running on.
        if $start; then systemctl start --no-block "$NAME"; fi
    fi
}

uninstall_kiosk() {
    local unit
    if [[ -e /etc/systemd/system/$NAME.service ]]; then
        if booted; then systemctl stop "$NAME" "$NAME-*"; fi
        systemctl --quiet disable "$NAME"
    fi
    if [[ -e $SCREEN_HELPER ]]; then
        systemctl --quiet disable "$NAME-screen-mode"
        if grep -qs ':1920x1080@60' "$KERNEL_LINE"; then edit_kernel_line 's/ video=HDMI-A-[0-9]:1920x1080@60\b//g'; fi
    fi
    if [[ -e $CHANGED/kernel-line ]]; then edit_kernel_line 's/ consoleblank=0//'; fi
    if [[ -e $CHANGED/desktop ]]; then systemctl --quiet set-default graphical.target; fi
    for unit in "${UNITS[@]}"; do rm -f "/etc/systemd/system/$unit"; done
    rm -rf "$PROGRAM" "$COMMAND" "$STICK_HELPER" "$SCREEN_HELPER" "$JOURNAL_SETTINGS" "$BOARD_WATCHDOG" "/run/$NAME"
    rm -f "$WIFI_SETTINGS" "$SPARE_WIFI"-*.nmconnection
    if booted; then
        systemctl daemon-reload
        systemctl start --no-block getty@tty1
    fi
    if $purge; then
        if [[ -d $DATA ]]; then find "$DATA/" -mindepth 1 -delete; fi
        mountpoint -q "$DATA" || rm -rf "$DATA"
        if id "$NAME" &>/dev/null; then userdel "$NAME"; fi
        say "Removed, with its data"
    else
        say "Removed. Scores, settings and calibration are still in $DATA"
    fi
}

uninstall=false purge=false board_watchdog=false start=true
for option in "$@"; do
    case $option in
    --uninstall) uninstall=true ;;
    --purge) purge=true ;;
    --board-watchdog) board_watchdog=true ;;
    --no-start) start=false ;;
    -h | --help) usage && exit ;;
    *) refuse "unknown option '$option'; see --help" ;;
    esac
done
if $purge && ! $uninstall; then refuse "--purge goes only with --uninstall"; fi
((EUID == 0)) || refuse "run this with sudo"
if $uninstall; then uninstall_kiosk; else install_kiosk; fi
