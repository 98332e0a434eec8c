"""From one language to another: glosses and translation."""
