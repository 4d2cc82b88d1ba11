"""The stages between a picture and its reading. `vision.Reader` runs them in turn."""
