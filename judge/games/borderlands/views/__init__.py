"""What readers see, as blocks of phrases."""
