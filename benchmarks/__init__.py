"""Speed and memory, as ratios within one run. `make bench` runs all; `make bench ONLY="keeyp search"` runs some."""
