"""Records the physics of thrown dice, and fits the model by which the watcher follows them."""
