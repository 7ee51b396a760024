"""The built-in games. Each is a folder with a study.toml, whose package defines `GAME`."""
