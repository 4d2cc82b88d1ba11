"""A USB stick as a file: one FAT32 partition, as sticks are sold."""

import subprocess

BYTES = 128 * 2**20
SECTOR, FIRST_SECTOR = 512, 2048


class UsbStick:
    def __init__(self, image):
        self.image = image
        with image.open("wb") as file:
            file.truncate(BYTES)
        subprocess.run(["sfdisk", "-q", image], input=f"start={FIRST_SECTOR}, type=c", text=True, check=True)
        subprocess.check_output(["mkfs.vfat", "-F", "32", "--offset", str(FIRST_SECTOR), image])

    def check(self):
        """Fails if the filesystem is damaged, or was not unmounted."""
        partition = self.image.with_suffix(".partition")
        partition.write_bytes(self.image.read_bytes()[FIRST_SECTOR * SECTOR :])
        subprocess.run(["fsck.vfat", "-n", partition], check=True)
        partition.unlink()

    def copy_out(self, name, folder):
        subprocess.run(
            ["mcopy", "-i", f"{self.image}@@{FIRST_SECTOR * SECTOR}", f"::{name}", folder], check=True
        )
        return folder / name
