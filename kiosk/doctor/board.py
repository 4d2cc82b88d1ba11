"""Power and heat."""

from hardware.gpio import is_raspberry_pi
from hardware.health import Health
from kiosk.doctor.finding import Finding, from_message, ok, skip, warn


def power(health: Health) -> Finding:
    if health.power_warnings:
        return from_message("fail" if health.power == "low now" else "warn", health.power_warnings[0])
    if health.power == "good":
        return ok("No dip since switching on.")
    if is_raspberry_pi():
        return warn("The firmware did not answer.", "Install raspi-utils, and join the 'video' group.")
    return skip("Only a Raspberry Pi reports its power.")


def temperature(health: Health) -> Finding:
    if health.heat_warnings:
        return from_message("warn", health.heat_warnings[0])
    return skip("Not reported.") if health.celsius is None else ok(f"{health.celsius:.0f} °C.")
