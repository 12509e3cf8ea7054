"""Code with which a host checks and measures the board. It is loaded only while it is in use."""
