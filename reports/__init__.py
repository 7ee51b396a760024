"""Findings as charts, HTML and Markdown. No statistic is computed here."""
