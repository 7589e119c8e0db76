from combat.storage.cache import Cache


def test_a_cache_drops_what_is_old_once_it_weighs_too_much():
    cache = Cache(most=100)
    for number in range(30):
        cache.keep(number, f"value {number}", 10)
    assert cache.get(19) is None
    assert cache.get(29) == "value 29"


def test_what_is_in_use_stays():
    cache = Cache(most=100)
    cache.keep("in use", "")
    for number in range(100):
        cache.keep(number, "", 10)
        assert cache.get("in use") == ""
