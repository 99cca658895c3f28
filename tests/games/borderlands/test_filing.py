from judge.contract import Reading
from tests.games.borderlands.scenes import RULES, scene, step, text, words

ECONOMY = scene("development", Alder="Red coal iron *coal", Aspen="Red *timber", Dune="Blue *gold", Elm="Blue")
WAR = scene("war", Alder="Red city weapon coal", Aspen="Red", Barrow="Blue", Birch="Blue")
OFFER = "give Blue 1 timber from Aspen for 1 gold into Alder"


def filed(state, *mails):
    orders = ()
    for mail in mails:
        orders = RULES.amend(state, "Red", orders, mail).orders
    return list(orders)


def test_a_later_mail_replaces_its_own_kinds_and_leaves_the_others():
    first = "build weapon in Alder\nbuild city in Alder\ncarry coal from Alder to Aspen\nside with Blue\nstay neutral"
    assert filed(ECONOMY, first, "build city in Aspen", "side with Green") == [
        "build city in Aspen",
        "carry coal from Alder to Aspen",
        "side with Green",
    ]


def test_new_attacks_take_the_place_of_the_old_between_the_shipments():
    before, after = "carry weapon from Alder to Aspen", "carry coal from Alder to Aspen"
    assert filed(WAR, f"{before}\nattack Crag\n{after}", "attack Barrow") == [before, "attack Barrow", after]


def test_pass_adds_and_cancel_removes():
    assert filed(WAR, "attack Barrow", "pass", "pass") == ["attack Barrow", "pass"]
    assert filed(WAR, "attack Barrow\nstay neutral", "cancel attacks") == ["stay neutral"]


def test_passage_is_kept_for_each_player_until_refused():
    assert filed(WAR, "allow passage to Blue", "allow passage to Green", "refuse passage to Blue") == [
        "refuse passage to Blue",
        "allow passage to Green",
    ]


def test_by_post_a_line_for_the_other_deadline_is_refused():
    assert filed(ECONOMY, "attack Barrow") == filed(WAR, "build weapon in Alder") == []


def test_an_offer_reaches_the_partner_once_with_a_line_that_accepts_it():
    amendment = RULES.amend(ECONOMY, "Red", (), f"{OFFER}\nbuild weapon in Alder")
    (notice,) = amendment.notices
    assert notice.seat == "Blue"
    assert "weapon" not in text(notice.blocks)
    assert not RULES.amend(ECONOMY, "Red", amendment.orders, OFFER).notices
    accepting = next(line for line in text(notice.blocks).splitlines() if line.startswith("also give"))
    regions = RULES.facts(step(ECONOMY, Red=OFFER, Blue=accepting).state)["regions"]
    assert "gold" in regions["Alder"]["holds"]
    assert regions["Dune"]["holds"] == ["timber"]


def test_the_review_previews_builds_production_and_what_cannot_work():
    orders = filed(ECONOMY, f"build weapon in Alder\nbuild city in Aspen\n{OFFER}\ncarry gold from Alder to Aspen")
    review = text(RULES.review(ECONOMY, "Red", orders))
    assert "build weapon in Alder  Pays 1 coal and 1 iron." in review
    assert "Would be skipped. Aspen is short of 1 timber, 1 gold, 1 coal and 1 iron, or else of 4 gold." in review
    assert "Your production: 1 coal in Alder, 1 timber in Aspen." in review
    assert "carry gold from Alder to Aspen  Arrives." in review


def test_the_review_gives_attack_totals_after_the_players_own_shipments():
    review = text(RULES.review(WAR, "Red", filed(WAR, "carry weapon from Alder to Aspen\nattack Barrow")))
    assert "attack Barrow  4 against 2: wins." in review


def test_a_battle_is_reported_as_a_sum_and_a_skip_with_its_reason():
    outcome = step(WAR, Red="attack Birch\nattack Barrow", Green="side with attacker at Barrow\nside with Blue at Elm")
    report = text(RULES.report(WAR, outcome.events, outcome.state, None))
    assert "attack Birch  Red: Skipped. Red has no region or boat beside the target." in report
    assert "Red takes Barrow from Blue, 3 against 2." in report
    assert "Attack | 3 | Red Aspen 1 + Green Dingle 1 + Green Dune 1" in report
    assert "Defence | 2 | Blue Barrow 1 + Blue Birch 1" in report
    assert "Birch  Red: Skipped" not in text(RULES.report(WAR, outcome.events, outcome.state, "Blue"))


def test_standing_lines_go_on_in_secret_and_do_not_make_a_step_complete():
    outcome = step(WAR, Green="side with Blue at Willow\nallow passage to Red\nrefuse passage to Blue\npass")
    assert outcome.carried == {"Green": ("side with Blue at Willow", "allow passage to Red")}
    assert "side with" not in str(outcome.events) + str(RULES.dump(outcome.state))
    assert "passage" not in str(outcome.events) + str(RULES.dump(outcome.state))
    assert not RULES.complete(outcome.state, "Green", outcome.carried["Green"])
    assert RULES.complete(outcome.state, "Green", (*outcome.carried["Green"], "pass"))


def test_leave_is_published_only_when_the_boat_needed_it():
    for bank, shown in (("Blue", False), ("Blue city", True)):
        state = scene("development", boats=["Red 1"], Barrow=bank)
        outcome = step(state, Red="sail from reach 1 to reach 3", Blue="allow passage to Red")
        assert outcome.state.position.boats[0].reach == 3
        assert ("allowed by Blue" in text(RULES.report(state, outcome.events, outcome.state, None))) is shown


def test_a_rehearsal_takes_orders_for_any_seat():
    verdicts, outcome = RULES.rehearse(WAR, "Red", "attack Barrow\nGreen: side with Red\nBlue:\nattack Elm")
    assert [verdict.orders for verdict in verdicts] == [("attack Barrow",), ("side with Red",), ("attack Elm",)]
    assert outcome.state.position.regions["Barrow"].owner == "Red"
    (nameless,), _ = RULES.rehearse(WAR, None, "attack Barrow")
    assert "whose order" in words(nameless.notes[0])


def test_orders_sent_ahead_are_checked_against_their_own_phase():
    war = RULES.phase_named("round 2 war")
    good, bad = RULES.proofread(ECONOMY, "Red", war, "attack Barrow\nbuild city in Alder")
    assert (good.orders, bad.reading) == (("attack Barrow",), Reading.REFUSED)
