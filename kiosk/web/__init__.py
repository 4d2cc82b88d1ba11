"""The phone and television pages: a view out and a few requests in, through a server in its own process."""
