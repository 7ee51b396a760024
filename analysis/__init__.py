"""Rates, verdicts, claims and experiments."""
