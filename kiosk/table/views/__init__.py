"""Builds the views that are not menus: a deal in `play`, the `idle` show, and its `lessons`."""
