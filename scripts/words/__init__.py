"""The steps of build_words.py, one for each data file."""
