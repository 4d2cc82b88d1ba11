"""A boot partition as Raspberry Pi Imager leaves it, with made-up settings."""

USER_DATA = """\
#cloud-config
# Written by Imager
hostname: red-lion
manage_etc_hosts: true
users:
- name: landlord
  groups: users,adm
  shell: /bin/bash
  lock_passwd: false
  passwd: "$y$j9T$not/a/real#hash"
runcmd:
  - [ touch, /var/lib/imager-was-obeyed ]
  - echo 'a "quoted" line' >/dev/null

timezone: Europe/London
"""
NETWORK_CONFIG = """\
network:
  version: 2
  renderer: NetworkManager
  wifis:
    wlan0:
      dhcp4: true
      optional: true
      access-points:
        "Red Lion":
          password: "last orders"
"""
FILES = {
    "config.txt": "arm_64bit=1\n",
    "cmdline.txt": "console=tty1 root=PARTUUID=00000000-02 rootwait\n",
    "kernel8.img": "",
    "bcm2712-rpi-5-b.dtb": "",
    "meta-data": "dsmode: local\ninstance_id: rpios-image\n",
    "network-config": NETWORK_CONFIG,
    "user-data": USER_DATA,
}


def write_card(boot):
    boot.mkdir()
    for name, text in FILES.items():
        (boot / name).write_text(text)
    return boot
