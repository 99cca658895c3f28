"""A computer player. It sees only what is public, and looks one move ahead."""
