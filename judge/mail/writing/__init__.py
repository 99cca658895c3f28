"""From text and pictures to a mail's bytes."""
