"""Setting a table up, and noticing when the set-up has changed."""
