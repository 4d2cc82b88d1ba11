"""`make test-vm`: one table's life, from a fresh card to its removal, on a real kernel's devices.

Each test goes on from where the one before it stopped. The file's name keeps it out of `make test`.
"""

import json
import shutil
import subprocess
import sys
from contextlib import suppress

import numpy as np
import pytest

from tests.hardware.imager import write_card
from tests.vm.installed_table import DATA, KEEP, ROOT, STAND, InstalledTable
from tests.vm.machine import Machine
from tests.vm.usb_stick import UsbStick

IMAGE = ROOT / "build" / "vm"
INSTALLER, LAST_INSTALLER = (f"/mnt/{copy}/systemd/install.sh" for copy in ("project", "release"))
FIRST_BOOT = "dice-kiosk-first-boot"
ANTE = 43  # so that the pot is a number that nothing else on the screen could be
POT = str(2 * ANTE)
BLUE_TO_THROW, BLUE_TO_DECIDE = ("Blue: throw all five", POT), ("Blue's turn", "Stand on 7", POT)
ON_LOOPBACK = '[web]\\nphones = true\\nweb_host = "127.0.0.1"\\n'
CONNECTOR = "/sys/class/drm/card0-Virtual-1/status"


@pytest.fixture(scope="module")
def machine(tmp_path_factory):
    """Its last screenshot, console and journal are left in build/vm/run."""
    shutil.rmtree(IMAGE / "run", ignore_errors=True)
    boot = write_card(tmp_path_factory.mktemp("card") / "bootfs")
    dice_kiosk("card", boot)
    machine = Machine(IMAGE, IMAGE / "run", boot)
    try:
        machine.boot()
        yield machine
        with suppress(OSError, ValueError, AssertionError):  # it may have stopped
            machine.screenshot()
            (machine.folder / "journal.log").write_text(machine.run("journalctl --merge --no-pager"))
    finally:
        machine.cut_power()


@pytest.fixture(scope="module")
def table(machine):
    table = InstalledTable(machine)
    table.assemble()
    return table


def dice_kiosk(*arguments, moves=""):
    """Runs a command outside the machine, and gives its output."""
    program = [sys.executable, "-c", "from kiosk.cli.main import main; raise SystemExit(main())"]
    return subprocess.check_output([*program, *arguments], input=moves, cwd=ROOT, text=True)


def write_settings(machine, more=""):
    """With a PIN, or the kiosk would begin by asking for one."""
    machine.run(
        f"printf '[rules]\\nante = {ANTE}\\n[operator]\\npin = \"4821\"\\n{more}' >{DATA}/settings.toml"
    )


def start_ship_for_two(table):
    table.until_it_says("New game")
    table.press(STAND)
    table.until_it_says("How many players")
    table.choose("2 players")
    table.until_it_says("Which game")
    table.choose("Ship")
    table.until_it_says("Red: throw all five dice", POT)


def assert_no_crash(table):
    assert table.service("NRestarts") == "0"
    assert "Traceback" not in table.machine.run("journalctl --boot --unit=dice-kiosk --output=cat")


def test_a_first_boot_with_no_network_says_so_and_keeps_imagers_settings(machine, table):
    machine.until(lambda: "Waiting for the network" in table.console(), 120, every=3)
    assert "Installing the dice table" in table.console()
    machine.until(lambda: "Switch off and on to try again" in table.console(), 200, every=10)
    assert "NOT INSTALLED YET the package servers cannot be reached" in table.console()
    table.until_it_says("try again")
    assert "cannot be reached" in machine.run("cat /boot/firmware/dice-kiosk/install.log")
    assert machine.run("id landlord >/dev/null && cat /var/lib/imager-was-obeyed /etc/hostname") == "red-lion"


def test_the_next_boot_installs_an_unprivileged_kiosk_and_starts_it(machine, table):
    table.add_calibration()
    write_settings(machine)
    machine.run("printf '[global]\\nno-index = true\\nfind-links = /var/cache/wheels\\n' >/etc/pip.conf")
    # cloud-init has done its part, and is slow to emulate.
    machine.run("mv /srv/unreachable /srv/mirror && touch /etc/cloud/cloud-init.disabled && sync")
    machine.cut_power()
    machine.boot()
    table.take_pin(STAND)
    machine.until(lambda: table.service("ActiveState") == "active", 200, every=3)
    assert "Setting up python3-ifaddr" in machine.run("cat /boot/firmware/dice-kiosk/install.log")
    assert machine.attempt(f"systemctl is-enabled {FIRST_BOOT}")[1] == "not-found"
    status = machine.run(f"cat /proc/{table.service('MainPID')}/status")
    assert f"Uid:\t{machine.run('id -u dice-kiosk')}\t" in status
    assert "CapEff:\t0000000000000000" in status


def test_busy_pins_and_a_late_camera_are_taken_up(machine, table):
    table.until_it_says("another program is using their pins")
    machine.until(lambda: "No camera found" in table.service("StatusText"))
    table.free_pin()
    table.plug_in_camera()
    machine.until(lambda: table.service("StatusText") == "Running" and table.lamps() == {KEEP, STAND})


def test_a_game_is_started_with_the_buttons(table):
    start_ship_for_two(table)
    assert table.lamps() == set()


def test_a_throw_is_read_from_the_camera_and_heard(machine, table):
    before = machine.speaker.stat().st_size // 4 * 4
    table.tray.throw("6 5 4 1 2")
    table.show_camera()
    table.until_it_says("Red's turn", "Stand on 3")
    assert table.lamps() == {KEEP, STAND}
    machine.until(lambda: np.fromfile(machine.speaker, np.int16, offset=before).max() > 1000, 5)


def test_a_turn_is_played_to_its_end(table):
    table.press(KEEP)  # its pin was opened, and closed again, while STAND's was busy
    table.tray.pick_up(leave="6 5 4")
    table.tray.wait(0.5)
    table.tray.throw("2 3")
    table.show_camera()
    table.until_it_says("Stand on 5")
    table.press(STAND)
    table.tray.pick_up()
    table.show_camera()
    table.until_it_says(*BLUE_TO_THROW)
    assert_no_crash(table)


def test_the_screen_is_lost_and_regained(machine, table):
    machine.run(f"echo off >{CONNECTOR}")
    machine.until(lambda: "no screen" in table.service("StatusText"), 10)
    assert "throw" not in table.says()
    machine.run(f"echo detect >{CONNECTOR}")
    table.until_it_says(*BLUE_TO_THROW)
    assert table.service("StatusText") == "Running"


def test_a_backup_saved_on_a_usb_stick_restores_to_the_same_game(machine, table, tmp_path):
    stick = UsbStick(machine.folder / "stick.img")
    machine.plug_in_stick(stick.image)
    table.turn_key(on=True)
    table.until_it_says("Calibrate")
    table.choose("USB stick")
    table.until_it_says("Save a backup")
    table.choose("Save a backup")
    table.until_it_says("Saved as", "You can pull the stick out")
    assert "/dev/sda" not in machine.run("cat /proc/mounts")
    machine.pull_stick()
    table.turn_key(on=False)
    table.until_it_says(*BLUE_TO_THROW)

    stick.check()
    backup = stick.copy_out("dice-kiosk-backup-0001.zip", tmp_path)
    data = ["--data", tmp_path / "new card", "--config", tmp_path / "settings.toml"]
    dice_kiosk("restore", backup, *data)
    referee = ["referee", "ship", "--players", "Red,Blue", "--rule", f"ante={ANTE}", "--json"]
    game = json.loads(dice_kiosk(*referee, *data[:2], moves="roll 6 5 4 3 4\n").splitlines()[-1])
    assert (game["player"], game["scores"]["Red"], game["pot"]) == ("Blue", 5, 2 * ANTE)
    assert_no_crash(table)


def test_the_same_turn_and_pot_come_back_after_a_power_cut(machine, table):
    machine.run("truncate --size=0 /etc/netplan/*.yaml && sync")  # as a power cut has been seen to do
    table.tray.throw("6 5 4 3 4")
    table.show_camera()
    table.until_it_says(*BLUE_TO_DECIDE)
    machine.cut_power()
    machine.boot()
    table.plug_in_camera()
    machine.until(lambda: table.service("StatusText") == "Running")
    machine.run("sleep 3")  # time for the dice that still lie there to be scored again, wrongly
    table.until_it_says(*BLUE_TO_DECIDE)
    assert table.lamps() == {KEEP, STAND}
    assert_no_crash(table)


def test_the_journal_outlived_the_power_cut(machine):
    assert "another program is using" in machine.run("journalctl --boot=-1 --unit=dice-kiosk")


def test_the_wifi_outlived_it_too_and_saves_no_power(machine):
    machine.until(lambda: machine.attempt("nmcli general")[0] == 0)
    names = machine.run("nmcli --get-values NAME connection").splitlines()
    (name,) = [name for name in names if "Red Lion" in name]
    wanted = "802-11-wireless.ssid,802-11-wireless-security.psk"
    kept = machine.run(f"nmcli --show-secrets --get-values {wanted} connection show '{name}'")
    assert kept.splitlines() == ["Red Lion", "last orders"]
    assert "wifi.powersave=2" in machine.run("NetworkManager --print-config")


def test_no_port_is_open_until_phones_are_turned_on_and_then_the_game_is_served(machine, table):
    assert machine.run("tail -n +2 /proc/net/tcp") == ""
    write_settings(machine, ON_LOOPBACK)
    machine.run("systemctl restart dice-kiosk")
    machine.until(lambda: "0100007F:1F90" in machine.run("cat /proc/net/tcp"))
    fetch = "import sys, urllib.request as web; sys.stdout.buffer.write(web.urlopen(sys.argv[1]).read())"
    state = json.loads(machine.run(f"python3 -c '{fetch}' http://127.0.0.1:8080/api/state"))
    assert (state["player"], state["pot"]) == ("Blue", 2 * ANTE)
    assert "tv.js" in machine.run(f"python3 -c '{fetch}' http://127.0.0.1:8080/tv")
    table.until_it_says(*BLUE_TO_DECIDE)


def test_the_game_is_played_on_to_a_win(table):
    table.press(STAND)
    table.until_it_says("Blue wins", POT)
    assert_no_crash(table)


def test_the_operator_shuts_the_machine_down(machine, table):
    table.turn_key(on=True)
    table.until_it_says("Calibrate")
    table.choose("Shut down")
    table.until_it_says("Yes, shut down")
    table.move_cursor_to("Yes")
    machine.run_until_off(table.pressing(STAND))
    machine.boot()
    assert "Deactivated successfully" in machine.run("journalctl --boot=-1 --unit=dice-kiosk --lines=3")


def test_removal_keeps_the_data_unless_it_is_purged(machine):
    def left_behind():
        places = "/etc /opt /usr/local /usr/lib/NetworkManager /var/lib"
        return machine.run(f"find {places} -xdev -maxdepth 4 -name '*dice-kiosk*'").split()

    machine.run("rm -r /etc/systemd/system/dice-kiosk.service.d")  # board.sh's
    machine.run(f"{INSTALLER} --uninstall && test -s {DATA}/log.db")
    assert left_behind() == [DATA]
    machine.run(f"{INSTALLER} --uninstall --purge && ! id dice-kiosk")
    assert left_behind() == []


def test_an_upgrade_from_the_last_release_keeps_a_game_in_progress(machine, table):
    table.add_last_release()
    machine.run("systemctl restart board && systemctl daemon-reload")
    table.add_calibration()
    write_settings(machine)
    table.tray.pick_up()
    table.plug_in_camera()
    table.show_camera()
    assert "Installed" in machine.run(LAST_INSTALLER)
    assert "0.1.0" in machine.run("dice-kiosk --version")
    start_ship_for_two(table)
    table.tray.throw("6 5 4 1 2")
    table.show_camera()
    table.until_it_says("Red's turn", "Stand on 3", POT)

    assert "Installed" in machine.run(INSTALLER)
    assert "0.1.0" not in machine.run("dice-kiosk --version")
    machine.until(lambda: table.service("StatusText") == "Running")
    machine.run("sleep 3")  # time for the dice that still lie there to be scored again, wrongly
    table.until_it_says("Red's turn", "Stand on 3", POT)
    table.press(STAND)
    table.until_it_says(*BLUE_TO_THROW)
    assert_no_crash(table)
