"""Makes the caller's clips, and checks them by ear. Needs the `voice` extra; the kiosk never imports this."""
