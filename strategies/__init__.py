"""Players: random, weighted, searching, and a user's own."""
