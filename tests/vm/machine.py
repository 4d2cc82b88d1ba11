"""A Debian machine in QEMU, with a root shell, a screen, a USB speaker and a socket for a USB stick."""

import json
import shlex
import socket
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import cv2

SCREEN = (800, 480)
HOST_PATIENCE = 3600  # real seconds for any one answer; only a hung machine uses them up
# The last three switch off hardening that is slow to emulate.
KERNEL_LINE = "root=/dev/vda console=ttyS0 quiet norandmaps mitigations=off init_on_alloc=0"
BOOT_KILOBYTES = 128 * 1024
END_OF_OUTPUT = "--exit status "


class Machine:
    """`image` is the folder that build_image.sh filled, and is never written to. `folder` holds all the rest.

    The files in `boot` become its boot partition.

    The machine's clock counts its instructions, and stands still between commands. So the kiosk meets its
    real time limits on any host, however slow or busy, and no menu times out while the test reads it.
    """

    def __init__(self, image, folder, boot):
        self.image, self.folder = image, folder
        self.shared = folder / "shared"  # is /mnt in the machine
        self.shared.mkdir(parents=True)
        self.speaker = folder / "speaker.wav"  # all that has been played since the last boot
        self._power = ExitStack()
        overlay = ["qemu-img", "create", "-q", "-f", "qcow2", "-F", "raw", "-b", image / "disk.img"]
        subprocess.run([*overlay, folder / "card.qcow2"], check=True)
        subprocess.check_output(["mkfs.vfat", "-C", "-n", "bootfs", folder / "boot.img", str(BOOT_KILOBYTES)])
        subprocess.run(["mcopy", "-s", "-i", folder / "boot.img", *boot.iterdir(), "::"], check=True)

    def boot(self):
        """Returns once the shell answers, which may be before the other services have started."""
        sockets = Path(self._power.enter_context(tempfile.TemporaryDirectory()))  # their paths must be short
        listeners = [self._listen(sockets / name) for name in ("monitor", "shell")]
        self._qemu = self._power.enter_context(subprocess.Popen(self._command(sockets), cwd=self.folder))
        self._power.callback(self._qemu.kill)
        self._monitor, self._shell = map(self._accept, listeners)
        self._monitor.readline()  # its greeting
        self.order("qmp_capabilities")
        self.run("mountpoint -q /mnt || mount -t 9p -o trans=virtio,msize=512000 shared /mnt")

    def cut_power(self):
        """Whatever the machine has not yet written to its disk is lost."""
        with suppress(OSError):  # from closing a pipe to a machine that has gone
            self._power.close()

    def run(self, command):
        """Runs a shell command as root, and gives its output. It must succeed."""
        status, output = self.attempt(command)
        assert status == 0, f"{command}\n{output}"
        return output

    def attempt(self, command):
        """The command's exit status and output."""
        self._send(command)
        lines = []
        while not (line := self._shell.readline()).startswith(END_OF_OUTPUT):
            assert line, "the machine has stopped"
            lines.append(line)
        self.order("stop")
        return int(line.removeprefix(END_OF_OUTPUT)), "".join(lines).strip()

    def until(self, condition, seconds=30, every=0.5):
        """Runs until `condition()` is true, and gives its value. The times are the machine's own."""
        deadline = self._uptime_after(0) + seconds
        while not (value := condition()):
            if self._uptime_after(every) > deadline:
                raise TimeoutError(f"still waiting after {seconds} s: see the logs in {self.folder}")
        return value

    def run_until_off(self, command):
        """Runs a command, after which the machine must begin to shut down within half a minute."""
        self._send(f"{command}; sleep 30; echo still running")
        assert not any("still running" in line for line in self._shell)
        assert self._qemu.wait(HOST_PATIENCE) == 0
        self.cut_power()

    def screenshot(self):
        """The picture that the graphics card is sending, in BGR. The last one is kept as screen.png."""
        self.order("screendump", filename="screen.png", format="png")
        return cv2.imread(str(self.folder / "screen.png"))

    def plug_in_stick(self, image):
        file = {"driver": "file", "filename": str(image)}
        self.order("blockdev-add", driver="raw", file=file, **{"node-name": "stick"})
        self.order("device_add", driver="usb-storage", id="stick", drive="stick", removable=True)

    def pull_stick(self):
        self.order("device_del", id="stick")
        self.until(lambda: self.attempt("test -e /sys/block/sda")[0])
        self.order("blockdev-del", **{"node-name": "stick"})

    def order(self, name, **arguments):
        """Gives QEMU itself a QMP command."""
        self._monitor.write(json.dumps({"execute": name, "arguments": arguments}) + "\n")
        self._monitor.flush()
        while "event" in (answer := json.loads(self._monitor.readline())):
            pass
        assert "return" in answer, answer

    def _send(self, command):
        self.order("cont")
        self._shell.write(
            f"(eval {shlex.quote(command)}) </dev/null; printf '\\n%s\\n' \"{END_OF_OUTPUT}$?\"\n"
        )
        self._shell.flush()

    def _uptime_after(self, seconds):
        return float(self.run(f"sleep {seconds}; cat /proc/uptime").split()[0])

    def _listen(self, path):
        listener = self._power.enter_context(socket.socket(socket.AF_UNIX))
        listener.bind(str(path))
        listener.listen()
        listener.settimeout(120)
        return listener

    def _accept(self, listener):
        connection = self._power.enter_context(listener.accept()[0])
        connection.settimeout(HOST_PATIENCE)
        return self._power.enter_context(connection.makefile("rw", encoding="utf-8", errors="replace"))

    def _command(self, sockets):
        # With "-cpu max", pygame's set_mode crashes. With shift=0, an instruction takes a nanosecond.
        # The clock chip keeps the machine's own time, so that it passes for one with a battery.
        options = f"""
            -nodefaults -display none -nic none -machine q35 -cpu Nehalem -smp 1 -m 2G -icount shift=0
            -drive file=card.qcow2,if=virtio -drive file=boot.img,format=raw,if=virtio -device virtio-rng-pci
            -virtfs local,path=shared,mount_tag=shared,security_model=none
            -rtc clock=vm -device virtio-gpu-pci,xres={SCREEN[0]},yres={SCREEN[1]}
            -device qemu-xhci -audiodev wav,id=speaker,path=speaker.wav -device usb-audio,audiodev=speaker
            -chardev file,id=console,path=console.log,append=on -serial chardev:console
            -qmp unix:{sockets}/monitor -chardev socket,id=shell,path={sockets}/shell
            -device virtio-serial-pci -device virtserialport,chardev=shell,name=shell
        """
        boot = ["-kernel", self.image / "kernel", "-initrd", self.image / "initrd"]
        return ["qemu-system-x86_64", *options.split(), *boot, "-append", KERNEL_LINE]
