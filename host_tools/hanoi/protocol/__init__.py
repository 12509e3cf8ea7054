"""The host's side of docs/protocol.md: a link's bytes, requests, and typed replies."""
