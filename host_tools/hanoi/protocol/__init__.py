"""The host's side of docs/protocol.md."""
