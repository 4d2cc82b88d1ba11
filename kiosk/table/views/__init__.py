"""Builds all of a view but its menus: a deal in `play`, the `idle` show, `lessons` and `banners`."""
