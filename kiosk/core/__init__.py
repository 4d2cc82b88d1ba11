"""The parts of `kiosk.app.Kiosk`: its eyes, its log and its notices. None has a thread or a clock."""
