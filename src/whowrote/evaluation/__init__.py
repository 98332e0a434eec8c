"""How well methods do: comparisons, the benchmark and PAN."""
