"""The judge at work on real servers: reading the mailbox, keeping deadlines and sending."""
