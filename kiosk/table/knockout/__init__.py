"""A knockout at the table: `night` keeps it in step with the sittings, and the rest are its screens."""
