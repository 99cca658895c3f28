"""From a mail's bytes to what its sender typed."""
