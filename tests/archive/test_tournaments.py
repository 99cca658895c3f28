"""A tournament's page."""


def test_it_shows_names_and_totals_until_its_games_are_private(club, pages):
    club.start(setup="SET TOURNAMENT cup")
    assert "Russia in alpha 22.9" in pages.text("tournaments/cup.html")
    club.send("Russia", "SET NAME Vera")
    assert "Vera 22.9 alpha, Russia: 22.9 (provisional)" in pages.text("tournaments/cup.html")
    assert "cup" in pages.text("index.html") and "@players.test" not in pages.everything()
    club.send("Master", "SET PRIVATE")
    assert "Vera" not in pages.everything()
