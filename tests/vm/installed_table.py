"""The kiosk in a virtual machine, as players meet it: pins and a camera in, a screen and lamps out."""

import shutil
import subprocess
from pathlib import Path

import cv2

from hardware.panel import Pins
from kiosk.operator import Profiles
from tests.vm import screen_text
from vision.synthetic.virtual import VirtualTable, calibrated

ROOT = Path(__file__).parents[2]
DATA = "/var/lib/dice-kiosk"
PINS = Pins()
KEEP, STAND, KEY = PINS.keep, PINS.stand, PINS.key
FRAME_SIZE, FPS = (640, 360), 15  # the least that the kiosk is made for, as emulation is slow
TAP, GUARD = 0.15, 0.6  # seconds. A press that comes sooner after a change of screen is ignored by design
BOARD_UNIT = """\
[Unit]
Before=dice-kiosk.service test-shell.service
[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/usr/local/sbin/board.sh
[Install]
WantedBy=multi-user.target
"""


class InstalledTable:
    def __init__(self, machine):
        self.machine = machine
        self.tray = VirtualTable(size=FRAME_SIZE, fps=FPS)
        self._camera = machine.shared / "camera"

    # Putting it together

    def assemble(self):
        """Gives a newly booted machine the project's files, a pin header and an empty tray to film."""
        listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
            if (ROOT / name).is_file():
                copy = self.machine.shared / "project" / name
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, copy)
        (self.machine.shared / "board.service").write_text(BOARD_UNIT)
        self.machine.run(
            "cp /mnt/project/tests/vm/board.sh /usr/local/sbin && cp /mnt/board.service /etc/systemd/system"
            " && systemctl enable --now board && systemctl restart systemd-journald && rm -r /var/log/journal"
        )
        self._film("still")

    def add_last_release(self):
        """Puts the last release's files in /mnt/release."""
        commit, folder = (ROOT / "tests/vm/last-release").read_text().strip(), self.machine.shared / "release"
        folder.mkdir()
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)

    def add_calibration(self):
        """Calibrating by the buttons is slow under emulation, so the profile is made outside."""
        if not (folder := self.machine.shared / "calibration").exists():
            Profiles(folder).adopt(calibrated(self.tray))
        self.machine.run(f"mkdir -p {DATA} && cp /mnt/calibration/* {DATA}")

    def plug_in_camera(self):
        width, height = self.tray.size
        player = f"python3 /mnt/project/tests/vm/webcam.py /mnt/camera {width} {height} {FPS}"
        self.machine.run("modprobe v4l2loopback card_label=Webcam max_buffers=4 && udevadm settle")
        self.machine.run(f"systemd-run --unit=webcam --nice=-10 {player}")

    def take_pin(self, pin):
        """Has another program hold a pin of the header, until `free_pin`."""
        script = (
            f"import lgpio, signal; lgpio.gpio_claim_input(lgpio.gpiochip_open(1), {pin}); signal.pause()"
        )
        self.machine.run(f"systemd-run --unit=pin-holder --working-directory=/tmp python3 -c '{script}'")

    def free_pin(self):
        self.machine.run("systemctl stop pin-holder")

    # What goes in

    def press(self, button):
        self.machine.run(self.pressing(button))

    def pressing(self, button):
        """The shell command that taps a button."""
        pull = f"/run/header/sim_gpio{button}/pull"
        return f"sleep {GUARD}; echo pull-down >{pull}; sleep {TAP}; echo pull-up >{pull}; sleep {TAP}"

    def turn_key(self, on):
        self.machine.run(f"echo pull-{'down' if on else 'up'} >/run/header/sim_gpio{KEY}/pull")

    def choose(self, label):
        self.move_cursor_to(label)
        self.press(STAND)

    def move_cursor_to(self, label):
        seen = [self.machine.until(self._chosen_item)]
        while not screen_text.has_phrase(seen[-1], label):
            assert seen[-1] not in seen[:-1], f"{label!r} is not among {seen}"
            self.press(KEEP)
            seen.append(self.machine.until(lambda: (item := self._chosen_item()) != seen[-1] and item, 10))

    def show_camera(self):
        """Plays whatever has been asked of `tray` to the camera, to its end."""
        self._film("next")
        self.machine.until(lambda: not (self._camera / "next").exists())

    # What comes out

    def console(self):
        """The text on the first console, which is what the screen shows until the kiosk starts."""
        return " ".join(self.machine.run("cat /dev/vcs1").split())

    def says(self):
        return screen_text.all_text(self.machine.screenshot())

    def until_it_says(self, *phrases):
        def said():
            text = self.says()
            return all(screen_text.has_phrase(text, phrase) for phrase in phrases)

        self.machine.until(said)

    def lamps(self):
        """The buttons that are lit."""
        files = (f"/run/header/sim_gpio{pin}/value" for pin in (PINS.keep_lamp, PINS.stand_lamp))
        levels = self.machine.run(f"cat {' '.join(files)}").split()
        return {button for button, level in zip((KEEP, STAND), levels, strict=True) if level == "1"}

    def service(self, name):
        """One of systemd's properties of the kiosk's unit."""
        return self.machine.run(f"systemctl show --value --property={name} dice-kiosk")

    def _chosen_item(self):
        return screen_text.chosen_item(self.machine.screenshot())

    def _film(self, name):
        (self._camera / name).mkdir(parents=True)
        for number, (image, _) in enumerate(self.tray.frames(linger=1)):
            cv2.imwrite(str(self._camera / name / f"{number:04}.jpg"), image)
