"""A mail's lines as statements, and the dates and names in them."""
