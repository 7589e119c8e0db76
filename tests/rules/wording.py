"""Checks of what is said: that it is good English, and that nothing happens to a hero in silence."""

import re

_BROKEN = {
    "a value of the program's": r"\b(None|True|False|nan)\b|\{\}|\w_\w+ *:",
    "less than a die written as dice": r"(?<![\d])0D[+−-]\d\b",
    "a negative count": r"(?<!\w)[-−]\d+ (Character|Force|Dark|round|minute|hour|day|stun|action|hit|shot)",
    "one of a plural": r"(?<![\d.,+−-])\b1 (\w+ )?(Point|round|minute|hour|day|stun|action|hit|shot|level|medpac)s\b",
    "several of a singular": r"(?<!Round )\b([02-9]|\d\d+) (Character Point|minute|hour|stun|shot|level|medpac)\b",
    "the wrong article": r"\ba [AEIO]|\ban [B-DF-GJ-TV-Z]",
    "a doubled word": r"\b([a-z]{2,}) \1\b",
    "a gap where a word should be": r"  | [.,:](\s|$)|^[ :,.]|[:,]\s*[.,]|\(\)|(?<!\.)\.\.(?!\.)|[:,] *$",
    "a roundabout cure": r"(to|Better:) healthy",
}


def broken_wording(text):
    return [f"{fault}: “{text}”" for fault, sign in _BROKEN.items() if re.search(sign, text)]


def broken_in(story):
    texts = [text for beat in story for text in (beat.text, beat.result.text, *beat.notes)]
    texts += [text for beat in story for roll in beat.rolls for text in (roll.note, roll.pool.size, roll.pool.reasons)]
    return [fault for text in texts for fault in broken_wording(text)]


def _state(table, who):
    """What a player would notice. A token's spot is left out, since the map is where that is shown."""
    actor = table.actors[who]
    condition, hull = actor.condition, actor.condition.hull
    return {
        "points": (actor.character_points, actor.force_points, actor.dark_side_points),
        "wound": condition.wound,
        "stuns": () if actor.finished else len(condition.stuns),
        "out": table.but(fight=None).helpless(who) in ("unconscious", "shut down", "in bacta"),
        "armour": condition.armour,
        "effects": () if actor.finished else {effect.name for effect in condition.effects},
        "hull": (hull.wear, hull.shields_blown, hull.shields_lost, hull.maneuver_lost, hull.speed_lost, hull.doom),
        "ions": () if actor.finished else (len(hull.ions), hull.controls_dead, bool(hull.frozen_until)),
    }


def _place(table, who):
    place = table.combatant(who)
    return place and (place.side, place.out, place.aboard, place.station, place.prone, place.cover)


def unsaid(before, after, story):
    """The players' characters who changed, with no beat that names them and that their player can read."""
    silent = []
    for who, actor in after.actors.items():
        if not (actor.player and who in before.actors):
            continue
        old, new = _state(before, who), _state(after, who)
        changed = [name for name in old if old[name] != new[name]]
        places = _place(before, who), _place(after, who)
        changed += ["place"] if all(places) and places[0] != places[1] else []
        names = [actor.name, *filter(None, [after.combatant(who) and after.combatant(who).squad])]
        read = (beat for beat in story if not beat.folded and (not beat.secret or who in beat.readers))
        if changed and not any(name in beat.text for beat in read for name in names):
            silent.append((actor.name, changed))
    return silent
