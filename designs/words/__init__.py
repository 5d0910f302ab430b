"""Word and knowledge games from Kevan Davis's Freeze-Dried Games Pack."""
