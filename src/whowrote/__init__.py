"""Who wrote this text? Authorship attribution within one language and across languages."""
