"""What a Force user is offered out of turn."""

VESSA = "Vessa Orin"


def test_the_one_try_offers_only_what_keeps_her_up(game):
    game.start().do("override", VESSA, wound=3)
    stage = game.regions()["stage"]
    assert "Control Pain" in stage
    assert "Accelerate Healing" not in stage


def test_the_hidden_are_marked_among_the_targets_of_a_bolt(game):
    game.start(choice="last").skip_to("Battle droid 1")
    game.attack("Battle droid 1", VESSA)
    game.dice.queue("deflect", 14).queue("attack", 20)
    options = game.campaign.pending.first().asked[0].options
    game.answer(next(option.value for option in options if option.label.startswith("Deflect with")))
    assert "Sniper (hidden)" in game.regions()["stage"]
