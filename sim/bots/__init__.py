"""Players that fit any game, and the exact solver."""
