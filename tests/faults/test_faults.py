"""Short bouts. `make faults` plays long ones."""

from tests.faults import bout, proxy


def test_games_come_out_the_same_under_every_fault(tmp_path, database_url):
    counts = bout.play(tmp_path, database_url, seed=7, games=2, steps=2)
    trouble = "database sessions ended" if database_url else "disk full"
    wanted = [*proxy.IMAP_FAULTS, *proxy.SMTP_FAULTS, proxy.REWRITTEN, *bout.MISHAPS, trouble]
    wanted += ["superseded orders arriving last", "UIDVALIDITY changed", "clock put back"]
    assert bout.kills(counts) and [fault for fault in wanted if not counts[fault]] == []


def test_three_daemons_share_one_database_and_are_killed_in_turn(tmp_path, postgres):
    counts = bout.play(tmp_path, postgres.new_database(), seed=8, games=1, steps=1, daemons=3)
    assert bout.kills(counts)
