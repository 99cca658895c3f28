"""Orders on file, deadlines, playing a step, endings and rollback."""
