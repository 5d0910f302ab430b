"""What compiled code calls: written in raw Python, where every name is a 64-bit word."""
