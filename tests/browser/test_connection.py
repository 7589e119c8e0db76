"""A phone on bad Wi-Fi, while the fight goes on."""

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from combat import seats
from combat.projection.snapshot import version_of
from combat.viewers import Viewer, seat_cookie
from tests.browser.network import PATIENCE_MS, Network, catches_up, link_is
from tests.browser.playing import tap

DEX = "Dex Marrow"


@pytest.fixture
def network(server):
    with Network(server.port) as network:
        yield network


@pytest.fixture
def seat(game):
    return game.start().seat(DEX)


@pytest.fixture
def open_phone(game, seat, network, new_phone):
    def make():
        page = new_phone()
        cookie = {"name": seat_cookie(game.campaign.pk), "value": game.tokens[seat.seat], "url": network.url}
        page.context.add_cookies([cookie])
        page.goto(f"{network.url}/seat/{game.campaign.pk}/", timeout=PATIENCE_MS)
        return page

    return make


@pytest.fixture
def phone(game, seat, open_phone):
    """It has had a push, so its socket is open."""
    page = open_phone()
    game.do("effect", DEX, name="Smoke", code="-1D")
    expect(page.locator("#me")).to_contain_text("Smoke", timeout=PATIENCE_MS)
    return page


def fight_on(game):
    game.do("give-turn", "Sergeant Flint")
    game.attack("Sergeant Flint", "Battle droid 1")
    game.do("override", DEX, wound=2)
    game.do("end-effect", DEX, name="Smoke")


def is_current(page, game, viewer):
    regions = game.regions(viewer)
    catches_up(page, version_of(game.campaign.epoch, game.campaign.counter), regions)


def says_it_is_lost(page):
    expect(page.get_by_text("Connection lost")).to_be_visible(timeout=PATIENCE_MS)


@pytest.mark.parametrize("fault", ["cut", "stall"])
def test_a_phone_says_that_it_is_cut_off_and_catches_up_by_itself(game, seat, network, phone, fault):
    getattr(network, fault)()
    says_it_is_lost(phone)
    fight_on(game)
    expect(phone.locator("#me")).not_to_contain_text("Wounded")
    network.restore()
    is_current(phone, game, seat)
    expect(phone.locator("#me")).to_contain_text("Wounded")
    expect(phone.get_by_text("Connection lost")).to_be_hidden()


def test_no_socket_is_tried_while_the_network_is_away(network, phone):
    """Browsers punish each failed socket with a longer wait for the next, of up to a minute."""
    network.cut()
    says_it_is_lost(phone)
    tried = []
    phone.on("websocket", tried.append)
    for _ in range(3):
        phone.wait_for_event("requestfailed", timeout=PATIENCE_MS)
    assert not tried


def test_a_phone_that_slept_through_it_catches_up(game, seat, network, phone):
    debugger = phone.context.new_cdp_session(phone)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    network.stall()
    fight_on(game)
    debugger.send("Debugger.disable")
    says_it_is_lost(phone)
    network.restore()
    is_current(phone, game, seat)


def test_a_change_between_the_page_and_its_socket_is_not_missed(game, seat, network, open_phone):
    game.do("effect", DEX, name="Smoke", code="-1D")
    network.swallows = lambda request: b"/live?" in request
    phone = open_phone()
    fight_on(game)
    network.restore()
    is_current(phone, game, seat)


def test_a_phone_that_can_have_no_socket_plays_on_by_polling(game, seat, server, network, open_phone):
    game.do("effect", DEX, name="Smoke", code="-1D")
    network.swallows = lambda request: b"/live?" in request
    phone = open_phone()
    fight_on(game)
    is_current(phone, game, seat)
    assert seats.is_live(game.campaign.seats.get())
    server.call(seats.free_seat, campaign=game.campaign, seat_id=seat.seat)
    link_is(phone, "gone")


def test_a_socket_that_opens_slowly_is_given_longer_until_it_does(game, seat, network, open_phone):
    network.delay_of = lambda request: 3 if b"/live?" in request else 0
    phone, heard = open_phone(), []
    phone.on("websocket", lambda socket: socket.on("framereceived", heard.append))
    game.do("effect", DEX, name="Smoke", code="-1D")
    for _ in range(PATIENCE_MS // 100):
        if heard:
            break
        phone.wait_for_timeout(100)
    phone.route("**/regions?*", lambda route: route.abort())
    fight_on(game)
    is_current(phone, game, seat)


def test_what_was_undone_meanwhile_is_taken_off_the_page(game, seat, network, phone):
    network.cut()
    while game.last:
        game.do("undo")
    network.restore()
    is_current(phone, game, seat)
    expect(phone.locator("#latest")).to_be_empty()


def test_half_typed_dice_survive_pushes_and_a_lost_connection(game, seat, network, phone):
    game.do("roll", DEX, by=seat, skill="con", real=True)
    total = phone.get_by_label("Total")
    total.press_sequentially("1")
    game.do("roll", "Vessa Orin", skill="search")
    is_current(phone, game, seat)
    network.cut()
    says_it_is_lost(phone)
    game.do("override", DEX, character_points=3)
    network.restore()
    is_current(phone, game, seat)
    expect(total).to_be_focused()
    phone.keyboard.type("7")
    tap(phone, "Enter the roll")
    expect(phone.locator("#latest")).to_contain_text("17", timeout=PATIENCE_MS)


@pytest.mark.parametrize("fault", ["loses_reply_to", "swallows"])
def test_a_command_that_gets_no_reply_takes_effect_once(game, network, phone, fault):
    game.do("give-turn", DEX)
    phone.get_by_role("radio", name="3", exact=True).click()
    setattr(network, fault, lambda request: request.startswith(b"POST"))
    tap(phone, "Fire")
    expect(phone.get_by_text("Still trying")).to_be_visible(timeout=PATIENCE_MS)
    with phone.expect_response("**/do/attack", timeout=PATIENCE_MS) as retried:
        network.restore()
    assert retried.value.json() == {"done": True}
    expect(phone.get_by_text("Still trying")).to_be_hidden()
    assert game.campaign.entries.filter(kind="attack").count() == 1


def test_a_seat_freed_meanwhile_is_told_so(game, seat, server, network, phone):
    network.cut()
    server.call(seats.free_seat, campaign=game.campaign, seat_id=seat.seat)
    network.restore()
    link_is(phone, "gone")
    expect(phone.get_by_text("The GM has freed this seat")).to_be_visible()


def test_the_dashboard_and_the_table_screen_catch_up_too(game, network, gm_page):
    screen = gm_page.context.new_page()
    gm_page.goto(f"{network.url}/gm/{game.campaign.pk}/")
    screen.goto(f"{network.url}/screen/{game.campaign.screen_token}/")
    network.cut()
    says_it_is_lost(gm_page)
    says_it_is_lost(screen)
    game.start().do("effect", DEX, name="Smoke", code="-1D")
    fight_on(game)
    network.restore()
    is_current(gm_page, game, None)
    is_current(screen, game, Viewer("screen", game.campaign))


def test_a_dialog_that_the_server_fails_to_give_says_why_and_a_failed_poll_says_nothing(dashboard):
    page = render_to_string("error.html", {"title": "Nothing can be saved", "advice": "The disk is full."})
    dashboard.route("**/invite*", lambda route: route.fulfill(status=507, body=page))
    dashboard.route("**/presence*", lambda route: route.fulfill(status=502, body="<html>Bad Gateway</html>"))
    dashboard.get_by_role("button", name="Invite").click()
    expect(dashboard.locator("#alert")).to_have_text("The disk is full.")
    dashboard.evaluate("htmx.ajax('GET', 'presence', { source: '.presence' })")
    expect(dashboard.locator("#alert")).to_have_text("The disk is full.")
    expect(dashboard.get_by_text("Bad Gateway")).to_have_count(0)
