"""From what hands and heads did to minutes at a table."""
