"""The screen of a deal in progress. `layout` places the other parts."""
