"""From texts to sparse counts."""
