"""Corpora from Pushshift's Reddit dumps."""
