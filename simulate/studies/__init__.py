"""Study files, and the variants that they expand to."""
