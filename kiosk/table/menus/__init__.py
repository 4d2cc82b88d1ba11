"""Set-up and the table menu. Each function opens one page."""
