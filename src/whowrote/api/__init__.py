"""The public functions: from paths to results."""
