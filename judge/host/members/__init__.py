"""Who is writing, what they have been asked, joining and leaving, and press."""
