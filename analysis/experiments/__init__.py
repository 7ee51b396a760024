"""Questions that need more games than a run holds. Each plays many variants on shared seeds."""

#: A search uses game numbers below this, and confirms what it found on numbers from here on.
UNSEEN = 1_000_000_000
