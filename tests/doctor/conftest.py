from tests.hardware.conftest import lgpio, no_real_devices

__all__ = ["lgpio", "no_real_devices"]
