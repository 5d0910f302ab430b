"""From the syntax tree of a function to blocks of operations on words."""
