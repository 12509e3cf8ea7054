"""hanoi.toml: its keys, its checks and its file."""
