"""What the table announces and what the caller says, as data."""
