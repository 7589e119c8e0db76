"""An actor's weapons and armour."""

import re

from campaign.exchange.model.reading import ArmourReading, WeaponReading, quoted
from campaign.exchange.notation.figures import distances
from campaign.exchange.readers.blocks.weapons import set_figure, skill_title
from campaign.exchange.readers.foundry.documents import Document


def read_weapon(item: Document) -> WeaponReading:
    weapon = WeaponReading(item.name, damage=item.code("damage.score"), ranges=_ranges(item))
    weapon.energy = {"p": False, "e": True}.get(item.word("damage.type"))
    weapon.scale = item.scale() if item.number("scale.score") else ""
    if item.type != "weapon":
        weapon.fire_control, weapon.skill = item.code("fire_control.score"), skill_title(item.text("skill.value"))
        weapon.ammunition = item.number("ammo.value") or None
        set_figure(weapon, "arc", item.word("arc.value"), item.reading)
        return weapon
    weapon.skill, weapon.ammunition = skill_title(item.text("stats.skill")), item.number("ammo") or None
    subtype = item.word("subtype")
    if re.search(r"(?i)light ?sab", item.name + weapon.skill):
        weapon.kind = "lightsaber"
    elif weapon.damage and (item.flag("damage.str") or (subtype == "melee" and item.flag("damage.str") is None)):
        weapon.damage = f"STR+{weapon.damage}"
    if subtype == "melee":
        weapon.kind, weapon.ranges = weapon.kind or ("brawling" if weapon.skill == "brawling" else "melee"), ""
        set_figure(weapon, "difficulty", item.word("difficulty").removeprefix("difficulty "), item.reading)
    if item.flag("stun.stun_only"):
        weapon.stun, weapon.damage = True, item.code("stun.score") if item.number("stun.score") else weapon.damage
    elif item.number("stun.score") or item.flag("stun") or item.number("stun"):
        weapon.stun_setting = True
    _read_blast(item, weapon)
    if subtype == "explosive":
        weapon.kind, weapon.ammunition = "grenade", item.number("quantity") or None
    return weapon


def read_armour(item: Document, actor: Document) -> ArmourReading:
    # Old data has the penalty on both the item and the actor.
    key = str(item.data.get("_id"))
    copies = [
        effect
        for effect in actor.children("effects")
        if effect.name == item.name or str(effect.data.get("origin")).endswith(key)
    ]
    penalty = _dexterity_penalty(item.children("effects")) or _dexterity_penalty(copies)
    if item.number("damaged"):
        item.reading.warn(f"{quoted(item.name)} is damaged in Foundry, and comes in whole.")
    return ArmourReading(item.name, item.code("pr"), item.code("er"), item.pips(penalty) if penalty else "")


def _dexterity_penalty(effects: list[Document]) -> int:
    for effect in effects:
        for change in effect.children("changes"):
            pips = re.fullmatch(r"-([0-9]{1,2})", str(change.data.get("value")).strip())
            if pips and str(change.data.get("key")).endswith("attributes.agi.mod"):
                return int(pips[1])
    return 0


def _ranges(item: Document) -> str:
    bands = [item.text(f"range.{band}") for band in ("short", "medium", "long")]
    if not any(band.strip("0") for band in bands):
        return ""
    ranges = distances("/".join(bands))
    if not ranges or not all(band.isdigit() for band in bands):
        outcome = f"are read as {ranges}" if ranges else "are left out"
        item.reading.warn(f"The ranges of {quoted(item.name)}, {quoted('/'.join(bands))}, {outcome}.")
    return ranges


def _read_blast(item: Document, weapon: WeaponReading) -> None:
    """A blast's damage, unlike every other score, is in whole dice."""
    zones = [(item.text(f"blast_radius.{zone}.range"), item.number(f"blast_radius.{zone}.damage")) for zone in "1234"]
    felt = [(radius, dice) for radius, dice in zones if dice and 0 < dice < 100]
    if felt:
        centre = f"{felt[0][1]}D"
        if weapon.damage not in ("", "0D", centre):
            item.reading.warn(
                f"{quoted(item.name)} does {weapon.damage}, but {centre} in its blast. The blast is kept."
            )
        weapon.damage = "/".join(f"{dice}D" for _, dice in felt)
        weapon.blast_radius = distances("/".join(radius for radius, _ in felt))
