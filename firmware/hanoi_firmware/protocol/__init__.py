"""The serial channel: how lines and binary blocks travel. docs/protocol.md has the formats."""
