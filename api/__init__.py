"""Monte Carlo balance analysis for tabletop game designers."""
