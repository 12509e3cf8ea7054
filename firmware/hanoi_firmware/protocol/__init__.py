"""The serial protocol of docs/protocol.md."""
