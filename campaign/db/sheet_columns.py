"""A sheet's values as the columns that would hold them, with nothing left to "as usual"."""

from typing import Any

from rules.base.codes import write_damage
from rules.base.values import encode
from rules.state.sheet import Armour, Sheet, Skill, Weapon
from rules.state.skills import ATTRIBUTES

Columns = dict[str, Any]


def character_columns(sheet: Sheet) -> Columns:
    attributes: Columns = encode({name: sheet.attributes.get(name, "") for name in ATTRIBUTES})
    return attributes | _named(sheet, "move medpacs droid force_sensitive scale kind gear notes")


def craft_columns(sheet: Sheet) -> Columns:
    craft = sheet.craft
    assert craft
    columns = _named(sheet, "scale kind notes")
    columns |= _named(craft, "hull shields maneuverability speed ship open_top piloting repair_skill")
    codes = {skill.name: str(skill.code) for skill in sheet.skills if craft.stock_crew}
    columns["crew_perception"] = str(sheet.attributes.get("perception", ""))
    columns["crew_piloting"] = codes.get(craft.piloting, "")
    if craft.shields_skill in codes:
        columns["crew_shields"] = codes[craft.shields_skill]
    for mount in sheet.weapons:
        if mount.skill in codes.keys() - {craft.piloting, craft.shields_skill}:
            columns.setdefault("crew_gunnery", codes[mount.skill])
    return columns


def skill_columns(skill: Skill) -> Columns:
    return {"name": skill.title} | _named(skill, "code attribute needs_freedom")


def armour_columns(piece: Armour) -> Columns:
    return _named(piece, "name physical energy penalty hide")


def weapon_columns(weapon: Weapon) -> Columns:
    columns = _named(weapon, "name kind difficulty energy accuracy ammunition fire_control linked")
    columns |= _named(weapon, "blunt stun stun_setting repeating ion")
    return columns | {
        "skill": f"{weapon.skill}: {weapon.specialisation}" if weapon.specialisation else weapon.skill,
        "damage": write_damage(weapon.adds_strength, tuple(code for _, code in weapon.zones) or (weapon.damage,)),
        "maximum": str(weapon.maximum or ""),
        "ranges": "/".join(f"{edge:.10g}" for edge in weapon.ranges),
        "blast_radius": "/".join(f"{radius:.10g}" for radius, _ in weapon.zones),
        "scale": str(weapon.scale or ""),
    }


def mount_columns(mount: Weapon) -> Columns:
    return weapon_columns(mount) | _named(mount, "arc pilot_fired")


def _named(value: object, names: str) -> Columns:
    return {name: encode(getattr(value, name)) for name in names.split()}
