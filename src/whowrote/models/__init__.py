"""The default model, the table of methods, and saved models."""
