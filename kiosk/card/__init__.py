"""Makes a newly written Raspberry Pi card install the kiosk at its first boot."""

from kiosk.card.boot_partition import CardError, prepare

__all__ = ["CardError", "prepare"]
