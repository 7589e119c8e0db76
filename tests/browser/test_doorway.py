from playwright.sync_api import expect

from campaign.server.invitations import first_start_path
from tests.conftest import PASSWORD


def test_pages_are_an_insecure_context_as_on_a_phone(new_phone):
    phone = new_phone()
    assert phone.goto("/nowhere").status == 404
    assert phone.get_by_role("heading").inner_text() == "Nothing here"
    assert phone.evaluate("isSecureContext") is False


def test_the_first_start_link_makes_an_account_that_can_log_in_again(new_page):
    first, later = new_page(), new_page()
    first.goto(first_start_path())
    first.get_by_label("Name").fill("ana")
    for box in first.get_by_label("Password").all():
        box.fill(PASSWORD)
    first.get_by_role("button", name="Make my account").click()
    first.wait_for_url("/")
    later.goto("/admin/")
    later.get_by_label("Name").fill("ana")
    later.get_by_label("Password").fill(PASSWORD)
    later.get_by_role("button", name="Log in").click()
    expect(later.get_by_role("heading", name="Characters")).to_be_visible()
