"""What runs round `kiosk.app.Kiosk`: its eyes, its log, the live loop, and players for the virtual table."""
