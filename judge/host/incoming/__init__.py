"""One mail, from its statements to its reply."""
