"""What lets a host check and measure the board. It is in memory only while a host is using it."""
