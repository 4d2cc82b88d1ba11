"""The sheets that every menu is made of, and the players' own menus. Each function opens one page."""
