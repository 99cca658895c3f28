"""The transaction, a locked game, keys and passwords."""
