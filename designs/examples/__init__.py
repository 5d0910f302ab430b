"""Small games to learn from and to start from."""
