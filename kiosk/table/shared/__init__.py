"""The one view that the table, the television and the phones all draw, from the log as it now stands."""
