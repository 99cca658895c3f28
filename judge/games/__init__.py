"""The games: pure rules, with no mail, database, clock or global random."""
