"""The web server. It runs in a process of its own, and only carries what the kiosk decides."""
