"""The games, the table that referees them, and the screen that shows them."""
