"""Hand-tuned linear algebra. Private: nothing here knows of texts."""
