"""The GM's turn order."""

import pytest


@pytest.mark.parametrize(("pirates", "rows"), [(0, "roomy"), (4, "dense"), (10, "tiled")])
def test_rows_get_denser_as_the_order_grows(game, pirates, rows):
    if pirates:
        game.do("add", actors=game.template("Pirate"), side="Separatists", count=pirates, alone=True)
    assert f'class="order {rows}"' in game.regions()["roster"]
