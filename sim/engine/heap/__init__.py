"""Compiles everyday Python as it stands, for values that carry their types on a small heap."""
