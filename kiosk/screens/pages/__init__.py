"""Every screen but a deal: menus and text pages, spelling, settling up and the idle show."""
