#!/bin/bash
# Builds the virtual machine's disk, kernel and initrd in the folder given, unless they are up to date.
# The disk is Debian 13, with cloud-init and NetworkManager as Raspberry Pi OS Lite has them. The apt packages of this
# installer and of the last release's are very slow to install under emulation, so all but one are there already.
set -euo pipefail

HERE=$(dirname "$(readlink -f "$0")")
OUT=$(readlink -m "$1")
ROOT=$OUT/root
LEFT_FOR_APT=python3-ifaddr
SYSTEM_PACKAGES=(systemd-sysv udev dbus kmod procps linux-image-amd64 initramfs-tools cloud-init netplan.io network-manager)
BUILD_PACKAGES=(linux-headers-amd64 linux-source-6.12 v4l2loopback-source make bzip2 xz-utils swig python3-dev gcc libc6-dev)

installers() {
    cat "$HERE/../../systemd/install.sh"
    git -C "$HERE" show "$(cat "$HERE/last-release"):systemd/install.sh"
}
read -ra INSTALLERS_PACKAGES <<<"$(installers | sed -n '/^PACKAGES=(/,/^)/{//!p}' | xargs -n 1 | sort -u | grep -vx $LEFT_FOR_APT | xargs)"

recipe=$({ cat "$0" && echo "${INSTALLERS_PACKAGES[*]}"; } | sha256sum)
[[ $(cat "$OUT/recipe" 2>/dev/null) != "$recipe" ]] || exit 0

bootstrap() {
    local packages=("${SYSTEM_PACKAGES[@]}" "${BUILD_PACKAGES[@]}" "${INSTALLERS_PACKAGES[@]}")
    # shellcheck disable=SC2016 # mmdebstrap gives its hooks the root as $1
    mmdebstrap --variant=apt --include="${packages[*]}" \
        --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
        --essential-hook='mkdir -p "$1/etc/initramfs-tools/conf.d"' \
        --essential-hook='echo MODULES=list >"$1/etc/initramfs-tools/conf.d/small"' \
        --customize-hook='printf "virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n" >"$1/etc/initramfs-tools/modules"' \
        --customize-hook='chroot "$1" update-initramfs -u' \
        --customize-hook="mkdir \"\$1/srv/unreachable\" && chroot \"\$1\" sh -c 'cd /srv/unreachable && apt-get download $LEFT_FOR_APT'" \
        trixie "$ROOT"
}

# Debian's kernel comes without gpio-sim, which makes the pin header, and v4l2loopback, which makes the camera.
build_modules() {
    local kernel source=$ROOT/usr/src/modules-for-tests
    kernel=$(ls "$ROOT/lib/modules")
    mkdir "$source"
    tar -xf "$ROOT/usr/src/linux-source-6.12.tar.xz" -C "$source" --transform 's,.*/,,' \
        linux-source-6.12/{drivers/gpio/gpio-sim.c,drivers/gpio/gpiolib.h,kernel/irq/irq_sim.c}
    tar -xf "$ROOT/usr/src/v4l2loopback.tar.bz2" -C "$source" --transform 's,.*/,,' --wildcards '*/v4l2loopback*.[ch]'
    # irq_sim is written to be built in, and a module may not call irq_to_desc.
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' "$source/irq_sim.c"
    printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>"$source/irq_sim.c"
    echo 'obj-m := gpio-sim.o irq_sim.o v4l2loopback.o' >"$source/Kbuild"
    chroot "$ROOT" make -s -C "/lib/modules/$kernel/build" M="${source#"$ROOT"}" modules
    install -D -t "$ROOT/lib/modules/$kernel/extra" "$source"/*.ko
    chroot "$ROOT" depmod "$kernel"
}

# Raspberry Pi OS has these two in apt. Here lgpio is built in place, and the installer finds gpiozero's wheel.
add_wheels() {
    local download=(/usr/bin/python3 -m pip --quiet download --no-deps --no-build-isolation)
    "${download[@]}" --dest "$ROOT/var/cache/wheels" gpiozero==2.0.1
    "${download[@]}" --dest "$ROOT/usr/src" --no-binary lgpio lgpio==0.2.2.0
    tar -xf "$ROOT"/usr/src/lgpio-*.tar.gz -C "$ROOT/usr/src"
    # lgpio predates GCC 14, which makes errors of these warnings.
    PYPI=1 CFLAGS="-w -fpermissive" chroot "$ROOT" /bin/sh -c \
        'cd /usr/src/lgpio-*/ && /usr/bin/python3 setup.py -q build --build-lib /usr/local/lib/python3.13/dist-packages'
}

# The machine has no network. Its one package server is a folder, which a test moves into place.
add_mirror() {
    local package
    cd "$ROOT/srv/unreachable"
    package=$(echo ./*.deb)
    {
        dpkg-deb --field "$package"
        printf 'Filename: %s\nSize: %s\nSHA256: %s\n' "$package" "$(stat -c %s "$package")" "$(sha256sum <"$package" | cut -d ' ' -f 1)"
    } >Packages
    cd "$OUT"
    echo 'deb [trusted=yes] file:/srv/mirror ./' >"$ROOT/etc/apt/sources.list"
}

# As on Raspberry Pi OS, cloud-init looks on the boot partition and nowhere else, and NetworkManager runs the network.
add_first_boot() {
    mkdir "$ROOT/boot/firmware"
    printf 'datasource_list: [NoCloud, None]\ndatasource:\n  NoCloud:\n    seedfrom: file:///boot/firmware/\n' \
        >"$ROOT/etc/cloud/cloud.cfg.d/99-board.cfg"
    printf 'apt:\n  preserve_sources_list: true\nssh_genkeytypes: [ed25519]\n' >>"$ROOT/etc/cloud/cloud.cfg.d/99-board.cfg"
    printf 'network:\n  version: 2\n  renderer: NetworkManager\n' | install -D -m 0600 /dev/stdin "$ROOT/usr/lib/netplan/00-board.yaml"
    chroot "$ROOT" systemctl --quiet mask apt-daily.timer apt-daily-upgrade.timer
}

# The tests' way in: a root shell on a virtual serial port.
add_shell() {
    cat >"$ROOT/etc/systemd/system/test-shell.service" <<'END'
[Unit]
Requires=dev-virtio\x2dports-shell.device
After=dev-virtio\x2dports-shell.device

[Service]
ExecStart=/bin/sh -c 'exec bash <>/dev/virtio-ports/shell >&0 2>&0'

[Install]
WantedBy=multi-user.target
END
    chroot "$ROOT" systemctl --quiet enable test-shell
}

pack() {
    echo table >"$ROOT/etc/hostname"
    printf '/dev/vda / ext4 defaults,noatime 0 1\n/dev/vdb /boot/firmware vfat defaults 0 0\n' >"$ROOT/etc/fstab"
    cp "$ROOT"/boot/vmlinuz-* "$OUT/kernel"
    cp "$ROOT"/boot/initrd.img-* "$OUT/initrd"
    rm -r "${ROOT:?}"/usr/src/*
    mkfs.ext4 -q -F -d "$ROOT" "$OUT/disk.img" 5G
}

mkdir -p "$OUT"
rm -rf --one-file-system "$ROOT" "$OUT/recipe" "$OUT/disk.img"
bootstrap
build_modules
add_wheels
add_mirror
add_first_boot
add_shell
pack
rm -rf --one-file-system "$ROOT"
echo "$recipe" >"$OUT/recipe"
