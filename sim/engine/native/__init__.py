"""Turns ordinary classes into machine code."""
