"""Ways to look at texts before deciding: a map of them, who wrote which stretch, and what sets two groups apart."""
