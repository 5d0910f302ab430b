"""What a design is written against."""
