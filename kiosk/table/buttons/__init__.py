"""The buttons, keys and touches: what each press means, and when it counts."""
