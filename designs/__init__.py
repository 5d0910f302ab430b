"""The built-in games: one file a game, named after it."""
