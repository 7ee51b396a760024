"""A report for each experiment, and its rows for `--format csv` and `json`."""
