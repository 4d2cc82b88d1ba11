"""The kiosk before the virtual table, with simulated players: for tests and benchmarks."""
