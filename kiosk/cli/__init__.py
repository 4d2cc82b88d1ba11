"""The `dice-kiosk` command: one module for each subcommand."""
