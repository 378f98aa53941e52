from referee.record.emblems import emblems_for


def test_players_keep_what_they_chose_and_no_two_share():
    given = emblems_for(["Ann", "Bob", "Cy"], {"Bob": "sun", "Cy": "sun", "Di": "fish"})
    assert given == {"Ann": "fish", "Bob": "sun", "Cy": "crown"}


def test_a_game_with_more_names_than_emblems_uses_them_all():
    given = emblems_for(map(str, range(25)), {})
    assert (len(given), len({*given.values()})) == (25, 10)
