"""From counts to scores and probabilities."""
