"""From what a player typed to orders: words, then sentences, then meaning, then the blanks."""
