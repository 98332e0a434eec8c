"""The collections of PAN's shared tasks, as corpora."""
