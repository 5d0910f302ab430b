"""Games of shapes, graphs and secrets from Kevan Davis's Freeze-Dried Games Pack."""
