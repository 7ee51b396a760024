"""Turns rules written in plain Python into one machine-code loop."""
