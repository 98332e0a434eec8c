"""Splits, metrics and parameter search."""
