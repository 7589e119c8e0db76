from tests.rules.tabletop import droid, vessa


def test_dodge_backfires(table):
    table.dodge(vessa, rolls=9)
    shot = table.shoot(droid, vessa, at="medium", rolls=11)
    assert (shot.target_number, shot.hit) == (9, True)
