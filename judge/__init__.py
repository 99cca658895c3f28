"""A play-by-email judge for Diplomacy and Borderlands."""
