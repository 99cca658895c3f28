"""What the judge says, and the outbox that it waits in."""
