"""What the regions are drawn from, read once for all viewers."""

from combat import log
from combat.desk import Desk
from combat.projection.prompts import recent_player_rolls
from combat.viewers import Viewer
from rules.actor import Actor
from rules.rounds import NextRound
from rules.turns import due

LOG_LINES = 14


class Scene:
    def __init__(self, desk: Desk) -> None:
        self.campaign, self.table, self.pending, self.held_up = desk.campaign, desk.table, desk.pending, desk.held_up
        shown = self.campaign.entries.filter(status__in=log.SHOWN)
        self.gm_lines = log.lines(shown.filter(listed=True), LOG_LINES)
        self.public_lines = log.lines(shown.filter(public=True), LOG_LINES)
        self.player_rolls = recent_player_rolls(self.campaign)
        # Each seat, and the one that it is asking to be given.
        self.seats = {str(pk): str(claims or "") for pk, claims in self.campaign.seats.values_list("pk", "claims")}
        self.due, self.publicly_due = due(self.table), due(self.table, public=True)

    def characters_of(self, seat: str) -> list[Actor]:
        viewer = Viewer("seat", self.campaign, seat)
        return sorted(filter(viewer.plays, self.table.actors.values()), key=lambda actor: actor.name)


def on_show(lines: list[log.Line], *, gm: bool) -> list[log.Line]:
    """For the result cards: the newest entry with dice in it.

    A round rolls over by itself, so the blow that ended it stays up, ahead of the new initiative.
    """
    rolled = [line for line in lines if any(beat.rolls and (gm or not beat.secret) for beat in line.story)]
    if len(rolled) > 1 and rolled[0].kind == NextRound.kind and rolled[1].number == rolled[0].number - 1:
        return [rolled[1], rolled[0]]
    return rolled[:1]
