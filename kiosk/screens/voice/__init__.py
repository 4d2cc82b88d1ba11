"""The caller's voice: recorded clips, which of them make up a call, and playing them."""
