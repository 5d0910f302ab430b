"""Cuts a file's bytes into rows of cells, whichever program saved it."""
