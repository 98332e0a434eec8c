"""From corpora to results."""
