"""How well methods do: splits, metrics, search and the benchmark."""
