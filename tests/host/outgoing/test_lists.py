"""Mailing lists, subscribers and bounces."""

from judge.host.core import keys
from tests.support.club import JUDGE, address


def bounce(mail):
    return (
        f"From: MAILER-DAEMON@players.test\nTo: {JUDGE}\nMessage-ID: <b{abs(hash(mail.raw))}@players.test>\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; players.test\n\n"
        f"Final-Recipient: rfc822; {mail.to}\nAction: failed\nStatus: 5.1.1\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {mail['Message-ID']}\n\n--b--\n"
    ).encode()


def subscribe(club, name, topic=""):
    [question] = club.write(name, f"SUBSCRIBE {topic}").saying("Please confirm")
    assert "You now get" in club.reply(question, "yes")


def test_a_list_gets_all_that_is_public_once_in_one_thread_and_no_token(club):
    club.start("race", "SET ANNOUNCE list@players.test")
    club.send("Hare", "run 2\nPRESS TO S\nhush\nENDPRESS\nBROADCAST\nhear ye\nENDPRESS\nSET DRAW")
    club.send("Master", "PREVIEW\nPROCESS\nTERMINATE")
    start, *rest = posts = club.all.to("List")
    subjects = ["The game has started", "Broadcast from Hare", "Lap 1 results", "The game is over"]
    assert [post["Subject"].partition(":")[0] for post in posts] == [f"[alpha] {subject}" for subject in subjects]
    assert {(post["In-Reply-To"], post["References"]) for post in rest} == {(start["Message-ID"],) * 2}
    assert "hush" not in posts and all(keys.in_message_id(post["Message-ID"])[0] is None for post in posts)


def test_lists_can_be_taken_off_and_are_five_at_most(race):
    race.send("Master", "SET ANNOUNCE " + " ".join(f"l{n}@players.test" for n in range(5)))
    assert "at most 5" in race.send("Master", "SET ANNOUNCE l5@players.test")
    assert "judge's own address" in race.send("Master", "SET ANNOUNCE judge+x@judge.test")
    race.send("Master", "SET ANNOUNCE -l0@players.test")
    assert [name for name in race.pass_deadline().readers if name[0] == "L"] == ["L1", "L2", "L3", "L4"]


def test_the_operators_list_hears_of_new_games_and_open_seats_unless_private(new_club):
    club = new_club(announce=(address("List"),))
    assert "SIGNON ?alpha" in club.start("race").to("List")
    assert "TAKEOVER snail@alpha" in club.send("Snail", "RESIGN").to("List")
    club.game = "beta"
    assert not (club.start("race", "SET PRIVATE") + club.send("Snail", "RESIGN")).to("List")


def test_a_subscription_needs_a_yes_and_ends_by_its_header(race):
    race.write("Bob", "SUBSCRIBE alpha")
    subscribe(race, "Ann", "alpha")
    sent = race.pass_deadline()
    [post] = sent.to("Ann")
    assert not sent.to("Bob") and post["List-Id"] == "<alpha.games.judge.test>"
    assert post["List-Unsubscribe"].startswith("<mailto:judge@judge.test?subject=UNSUBSCRIBE%20alpha")
    assert "UNSUBSCRIBE alpha" in race.write("Ann", "UNSUBSCRIBE")
    assert "You are unsubscribed" in race.write("Ann", "", headers={"Subject": "UNSUBSCRIBE alpha"})
    assert not race.pass_deadline().to("Ann")


def test_a_subscriber_is_dropped_after_two_hard_bounces(club):
    subscribe(club, "Ann")
    for name, expected in (("g1", 1), ("g2", 1), ("g3", 0)):
        posts = club.write("Master", f"CREATE ?{name} pw1 race").to("Ann")
        assert len(posts) == expected
        assert not club.deliver(*map(bounce, posts))


def test_the_master_hears_once_that_a_players_mail_bounces(race):
    first, second = race.all.to("Hare")
    [report] = race.deliver(bounce(first), bounce(second))
    assert report.to == address("Master") and "Mail to Hare (hare@players.test) cannot be delivered" in report


def test_a_made_up_bounce_does_nothing(race):
    mail = race.latest("Hare")
    assert not race.deliver(bounce(mail).replace(mail["Message-ID"].encode(), b"<j." + b"0" * 24 + b"@judge.test>"))


def test_unsubscribe_names_the_subscriptions_that_are_left(race):
    for line in ("SUBSCRIBE", "SUBSCRIBE alpha"):
        race.reply(race.write("Ann", line).saying("Please confirm")[0], "YES")
    assert "send UNSUBSCRIBE alpha" in race.write("Ann", "UNSUBSCRIBE")


def test_a_post_fits_a_lists_limit_and_links_to_its_map(new_club):
    club = new_club(pictures=True, archive_url="https://example.org/judge")
    club.start(setup="SET ANNOUNCE list@players.test")
    club.send("France", "A Par - Bur\nBROADCAST\n" + "Мир всем державам.\n" * 2000 + "ENDPRESS")
    club.pass_deadline()
    _, broadcast, result = posts = club.all.to("List")
    assert all(len(post.raw) < 38_000 and post["Auto-Submitted"] is None for post in posts)
    assert "https://example.org/judge/games/alpha/1.html" in result and "A PAR - BUR" in result.html
    assert "Мир всем" in broadcast and "the rest is left out" in broadcast
    assert not club.deliver(result.raw.replace(JUDGE.encode(), b"another-judge@elsewhere.test"))


def test_a_list_without_a_limit_gets_the_map(new_club):
    club = new_club(pictures=True, list_post_kb=0)
    assert club.start(setup="SET ANNOUNCE list@players.test").to("List")[0].parts("image/png")


def test_the_master_hears_once_that_a_list_holds_posts(club):
    club.start("race", "SET ANNOUNCE club@lists.test")
    held = "Your message was forwarded to the moderators."
    assert not club.write("other-bounces@lists.test", held) and not club.write("club-request@lists.test", "Welcome")
    [told] = club.write("sympa@lists.test", held) + club.write("club-bounces@lists.test", held)
    assert told.to == address("Master") and "club@lists.test has held or refused a post" in told


def test_apple_mails_unsubscribe_button(race):
    subscribe(race, "Ann", "alpha")
    headers = {"Subject": "UNSUBSCRIBE alpha", "Auto-Submitted": "auto-replied"}
    assert not race.write("Ann", "Apple Mail sent this email to unsubscribe.\nHELP", headers=headers)
    assert not race.pass_deadline().to("Ann")
