"""The operator's work: maintenance, erasing a person, import and export."""
