def test_pages_are_an_insecure_context_as_on_a_phone(new_phone):
    phone = new_phone()
    assert phone.goto("/nowhere").status == 404
    assert phone.get_by_role("heading").inner_text() == "Nothing here"
    assert phone.evaluate("isSecureContext") is False
