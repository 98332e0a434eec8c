"""Did this one writer write that text? From counts to a bounded likelihood ratio."""
