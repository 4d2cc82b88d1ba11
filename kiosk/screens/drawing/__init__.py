"""What the canvas is built on: layout boxes, text, panels, colours and caches."""
