"""The table, the piles and the position, as machine code plays on them."""
