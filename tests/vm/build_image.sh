#!/bin/bash
# Builds the virtual machine's disk, kernel and initrd in the folder given, unless they are up to date.
# The disk is Debian 12 with the installer's apt packages, which are very slow to install under emulation.
set -euo pipefail

HERE=$(dirname "$(readlink -f "$0")")
OUT=$(readlink -m "$1")
ROOT=$OUT/root
read -ra INSTALLERS_PACKAGES <<<"$(sed -n '/^PACKAGES=(/,/^)/{//!p}' "$HERE/../../systemd/install.sh" | xargs)"
SYSTEM_PACKAGES=(systemd-sysv udev dbus kmod procps linux-image-amd64)
MODULE_PACKAGES=(linux-headers-amd64 linux-source-6.1 v4l2loopback-source make bzip2 xz-utils)

recipe=$({ cat "$0" && echo "${INSTALLERS_PACKAGES[*]}"; } | sha256sum)
[[ $(cat "$OUT/recipe" 2>/dev/null) != "$recipe" ]] || exit 0

bootstrap() {
    local packages=("${SYSTEM_PACKAGES[@]}" "${MODULE_PACKAGES[@]}" "${INSTALLERS_PACKAGES[@]}")
    # shellcheck disable=SC2016 # mmdebstrap gives its hooks the root as $1
    mmdebstrap --variant=apt --include="${packages[*]}" \
        --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' \
        --essential-hook='mkdir -p "$1/etc/initramfs-tools/conf.d"' \
        --essential-hook='echo MODULES=list >"$1/etc/initramfs-tools/conf.d/small"' \
        --customize-hook='printf "virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n" >"$1/etc/initramfs-tools/modules"' \
        --customize-hook='chroot "$1" update-initramfs -u' \
        bookworm "$ROOT"
}

# Debian's kernel comes without gpio-sim, which makes the pin header, and v4l2loopback, which makes the camera.
build_modules() {
    local kernel source=$ROOT/usr/src/modules-for-tests
    kernel=$(ls "$ROOT/lib/modules")
    mkdir "$source"
    tar -xf "$ROOT/usr/src/linux-source-6.1.tar.xz" -C "$source" --transform 's,.*/,,' \
        linux-source-6.1/{drivers/gpio/gpio-sim.c,drivers/gpio/gpiolib.h,kernel/irq/irq_sim.c}
    tar -xf "$ROOT/usr/src/v4l2loopback.tar.bz2" -C "$source" --transform 's,.*/,,' --wildcards '*/v4l2loopback*.[ch]'
    # irq_sim is written to be built in, and a module may not call irq_to_desc.
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' "$source/irq_sim.c"
    printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >>"$source/irq_sim.c"
    echo 'obj-m := gpio-sim.o irq_sim.o v4l2loopback.o' >"$source/Kbuild"
    chroot "$ROOT" make -s -C "/lib/modules/$kernel/build" M="${source#"$ROOT"}" modules
    install -D -t "$ROOT/lib/modules/$kernel/extra" "$source"/*.ko
    chroot "$ROOT" depmod "$kernel"
}

# Raspberry Pi OS has these two in apt. Here lgpio is put in place, and the installer finds gpiozero's wheel.
add_wheels() {
    local pip=(/usr/bin/python3 -m pip --quiet)
    "${pip[@]}" install --no-deps --only-binary :all: --target "$ROOT/usr/local/lib/python3.11/dist-packages" lgpio==0.2.2.0
    "${pip[@]}" download --no-deps --dest "$ROOT/var/cache/wheels" gpiozero==2.0.1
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
    echo '/dev/vda / ext4 defaults,noatime 0 1' >"$ROOT/etc/fstab"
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
add_shell
pack
rm -rf --one-file-system "$ROOT"
echo "$recipe" >"$OUT/recipe"
