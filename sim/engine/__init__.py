"""The play loop, and the two engines that run it."""
