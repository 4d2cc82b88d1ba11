"""Ways to run `kiosk.app.Kiosk`: live on real devices, on a recording, or with players of its own."""
