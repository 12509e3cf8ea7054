"""What the emulated Pico adds to rp2040py: speed, and a USB host that acts like a real one."""
