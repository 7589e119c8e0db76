"""Who may see what. The rest of the projection asks here, and views and templates decide none of it."""

from uuid import UUID

from django.db.models import QuerySet

from campaign.models import Campaign
from combat.models import Encounter, Entry
from combat.storage import log
from combat.storage.encounters import read_fight
from combat.viewers import Viewer
from rules.core.turns import due
from rules.dice.pools import Pool
from rules.dice.throws import Throw
from rules.state.actor import Actor
from rules.state.fight import Fight
from rules.state.story import Beat, Roll, Story
from rules.state.table import Table


def sees_secrets(viewer: Viewer) -> bool:
    """Hidden combatants, secret rolls, notes, and encounters that have not started."""
    return viewer.gm


def sees_npc_dice(viewer: Viewer) -> bool:
    return viewer.gm or viewer.campaign.open_dice


def knows_figures(viewer: Viewer, actor: Actor) -> bool:
    """Their dice, and whatever gives those away: a craft's sheet and gauges, or the odds of hurting them."""
    return actor.player or sees_npc_dice(viewer)


def knows_well(viewer: Viewer, actor: Actor) -> bool:
    """What kind of being or craft they are, and what of theirs needs repair."""
    return actor.player or sees_secrets(viewer)


def sees(table: Table, viewer: Viewer, actor: Actor) -> bool:
    return sees_secrets(viewer) or viewer.plays(actor) or not table.secret(actor.id)


def own_actor(table: Table, viewer: Viewer, who: str) -> Actor | None:
    """A sheet and its dialogs are open only to the GM and to its own player."""
    actor = table.actors.get(who)
    return actor if viewer.plays(actor) else None


def seen_fight(table: Table, viewer: Viewer) -> Fight | None:
    """Players are not shown an encounter until it starts."""
    return table.fight if table.fight and (sees_secrets(viewer) or table.fight.phase != "prepared") else None


def in_sight(table: Table, viewer: Viewer) -> list[Actor]:
    """The combatants whom the viewer can see, then the rest of the party, and for the GM the hurt among the cast."""
    places = fight.combatants if (fight := seen_fight(table, viewer)) else {}
    actors = [table.actors[who] for who in fight.as_joined()] if fight else []
    others = (a for a in table.actors.values() if a.id not in places and not (a.archived or a.extra))
    everyone = actors + sorted(others, key=lambda actor: (bool(actor.sheet.craft), actor.name))
    return everyone if sees_secrets(viewer) else [actor for actor in everyone if sees(table, viewer, actor)]


def seen_due(table: Table, viewer: Viewer) -> str:
    """Whose turn the viewer is told it is."""
    return due(table, public=not sees_secrets(viewer))


def public_name(table: Table, who: str) -> str:
    """A squad acts under its own name, and the hidden have none."""
    place = table.combatant(who)
    return (place.squad or table.actors[who].name) if place and not table.secret(who) else ""


def chooser_name(table: Table) -> str:
    """One member chooses for a squad, and goes by their own name."""
    who = table.fight.chooser if table.fight else ""
    return table.actors[who].name if public_name(table, who) else ""


def started_encounter(viewer: Viewer, pk: UUID | None) -> Encounter | None:
    """Until an encounter starts it has no story, and even its name is the GM's alone."""
    encounter = viewer.campaign.encounters.filter(pk=pk).first() if pk else None
    return encounter if encounter and read_fight(encounter).phase != "prepared" else None


def managed_campaign(viewer: Viewer) -> Campaign | None:
    """For a page that players share with the GM, whose copy also links to the campaign's other pages."""
    return viewer.campaign if viewer.gm else None


def seen_entries(viewer: Viewer) -> QuerySet[Entry]:
    """The entries that have a line in the viewer's log."""
    shown = viewer.campaign.entries.filter(status__in=log.SHOWN)
    return shown.filter(listed=True) if sees_secrets(viewer) else shown.filter(public=True)


def marked_name(table: Table, viewer: Viewer, actor: Actor) -> str:
    """For a list to pick from, in which the GM must be able to tell who is hidden."""
    return f"{actor.name} (hidden)" if sees_secrets(viewer) and table.hidden(actor.id) else actor.name


def sees_beat(viewer: Viewer, beat: Beat) -> bool:
    return not beat.secret or sees_secrets(viewer)


def seen_story(viewer: Viewer, story: Story) -> Story:
    seen = tuple(beat for beat in story if sees_beat(viewer, beat))
    return seen if sees_npc_dice(viewer) else tuple(map(_without_npc_dice, seen))


def _without_npc_dice(beat: Beat) -> Beat:
    veils = dict(beat.veils)
    notes = tuple(filter(None, (veils.get(note, note) for note in beat.notes)))
    return beat.but(rolls=tuple(map(_veiled, beat.rolls)), notes=notes, veils=())


def _veiled(roll: Roll) -> Roll:
    """An NPC's total, and nothing that would tell the size of the pool."""
    return roll.but(pool=Pool(), thrown=Throw(roll.total), real=False, overruled=False) if roll.npc else roll
