from playwright.sync_api import expect


def test_yellow_is_end_turn_while_the_attack_would_be_refused(game, dashboard):
    game.start()
    end_turn = dashboard.locator("[data-submit=end-turn]")
    expect(dashboard.locator(".preview")).to_contain_text("to hit")
    yellow = dashboard.locator(".fire > .go").evaluate("button => getComputedStyle(button).color")
    expect(end_turn).not_to_have_css("color", yellow)
    game.do("effect", game.due, name="Blinded", code="-20D")
    expect(dashboard.locator(".preview")).to_contain_text("less than 1D")
    expect(end_turn).to_have_css("color", yellow)
    expect(dashboard.locator(".fire > .go")).not_to_have_css("color", yellow)
