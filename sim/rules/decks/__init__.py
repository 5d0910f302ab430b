"""Reads the file that a designer prints cards from, for `Cards` and for piles alike."""
