"""One entry of an equipment list, or one special ability: a weapon, armour, or neither."""

import re
from copy import copy
from functools import lru_cache

from campaign.exchange.model.limits import LONGEST_NAME
from campaign.exchange.model.reading import NUMBER_WORDS, ArmourReading, Kind, Reading, WeaponReading, quoted
from campaign.exchange.notation.figures import ANY_CODE, BONUS, CODE, STRENGTH_DAMAGE, masked
from campaign.exchange.notation.gear import COUNT_AFTER, ITEM_ABILITIES, counted_name
from campaign.exchange.readers.blocks.armour import ARMOUR_NOUN, read_protection, sounds_like_armour
from campaign.exchange.readers.blocks.weapons import PLAIN_DAMAGE, WEAPON_NOUN, read_weapon, set_figure

_FIGURES_START = re.compile(
    rf"(?i):(?= ?\S)| ?— ?| - |\s(?={STRENGTH_DAMAGE}|str(?:ength)? damage|[+-]? ?{CODE}|\+\d|damage\b|dmg\b)"
    r"|\s(?=(?:do|does|inflicts?|causes?|deals?|adds?|gives?|provides?|grants?)\s)"
)
_BRACKET = re.compile(r"[(\[]\x00*[)\]]")
_HAS_FIGURE = re.compile(rf"(?i){CODE}|[+-]\d|\bstr(?:ength)?\b|\bno (?:soak|protection)|natural hide")
_TOOL = re.compile(
    r"(?i)med(?:pa[ck]|kit)|comlink|scanner|\bkit\b|binders|cuffs|datapad|computer|rope|binoculars|sensors?\b|\block\b"
)
_SUFFERED = re.compile(r"(?i)\b(?:takes?|suffers?|resists?|heals?|ignores?|immune)\b[^.;]{0,30}\dD")
_VICTIM = re.compile(r"(?i)victim|target|opponent|prey|anyone")
_CARRYING = re.compile(
    rf"(?i)^(?:and )?(?:(?:each|all|they|he|she|it|some|most|half|another|the \w+|{'|'.join(NUMBER_WORDS)})"
    r"(?: of them)? (?:is |are |also )?)?"
    r"(?:its|their|his|her|carr(?:y|ies)|wears?|wields?|ha(?:s|ve)|(?:armed|equipped) with) "
)
_NO_NAME = re.compile(r"^\W*$| (?:at|by|to|of|is|are|for|gets?|gains?|takes?|rolls?|receives?|has|have|an?|and|or)$")
_WORN = re.compile(r"(?i)vest|helm|suit|jacket|coat|cloak|robe")
_KIND_OF_ARMOUR = re.compile(r"(?i)\w armou?r$")
_GROWN = re.compile(r"(?i)natural|hide|skin|scal[ey]|shell|bon[ey]|chitin|carapace|dermal|thick|tough|exoskel|\bbody\b")
_MISSCANNED_DAMAGE = re.compile(r"\((?:STR ?\+ ?)?(?:[SBZlI]D|[1-9][0O])(?:\+\w)?\)")
_BUILT_IN = re.compile(rf"(?i)(?:{WEAPON_NOUN.pattern}|flamer)s?\W{{1,3}}(?<![+-])(?:{CODE}|{STRENGTH_DAMAGE})")
_UNSIGNED = re.compile(r"(?<![+-])\d[Dd]|[Ss][Tt][Rr]")
# Whatever else is said of armour is kept in the notes.
_ONLY_PROTECTION = re.compile(
    rf"(?i){CODE}|\b(?:phys\w*|en|eng|energy|dex\w*|penalty|pips?|no|and|to|all|vs|versus|against|from|for|resist|adds?"
    r"|related|skills|attacks|damage|protection|natural hide|as written|not worn|covers [a-z/]+)\b|[\W\d]"
)
_DAMAGING = re.compile(rf"(?i)\({CODE}|{CODE} (?:stun|damage)")
_MEDPAC = re.compile(r"(?i)(?:standard |basic )?med[- ]?(?:i-?)?pac?k?s?")
_CREDITS = re.compile(r"(?i)(?:and )?([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,8}) ?(?:credits?|cr)(?: standard)?")
_MODE = re.compile(r"(?i) ?\([^()]{0,60}\)|,? fire[- ]linked|\*")
_THROWN = re.compile(r"(?i)grenade|detonator|\bmines?\b|charges?\b|\bbombs?\b|\bcaps\b|\bdarts?\b")


def mount_name(text: str) -> str:
    """`2 Laser Cannons (fire-linked)` as `Laser Cannons`. The figures already count the linking."""
    return counted_name(text if text.lstrip("• ").startswith("“") else _MODE.sub("", text))[0][:LONGEST_NAME]


def battery_of(text: str) -> int | None:
    """How many guns `12 Turbolasers` is. Linked guns are one."""
    count = counted_name(_MODE.sub("", text))[1] or 1
    return min(count, 1500) if count > 1 and "linked" not in text.lower() else None


def read_item(entry: str, reading: Reading, *, natural: bool = False, fallback: str = "") -> bool:
    """Add the weapon or armour that the entry describes. False if it describes neither."""
    creature = natural and reading.attributes.keys() == {"dexterity", "perception", "strength"}
    found = _item(entry, reading.kind, natural, creature, fallback)
    reading.weapons += map(copy, found.weapons)
    reading.armour += map(copy, found.armour)
    for note in found.notes:
        reading.note(note)
    for warning in found.warnings:
        reading.warn(warning)
    return bool(found.weapons or found.armour)


@lru_cache(maxsize=1024)
def _item(entry: str, kind: Kind, natural: bool, creature: bool, fallback: str) -> Reading:
    """A book gives the same gear to many, so each entry is read once."""
    found = Reading(kind, "")
    _read_item(entry, found, natural=natural, creature=creature, fallback=fallback)
    return found


def _read_item(entry: str, reading: Reading, *, natural: bool, creature: bool, fallback: str) -> None:
    written, figures = _name_and_figures(entry)
    abilities = ITEM_ABILITIES.search(figures)
    figures = ITEM_ABILITIES.sub("", figures)
    written = _CARRYING.sub("", written)
    name, count = counted_name(written)
    if fallback and (not name or _NO_NAME.search(name)) and "“" not in written:
        name, figures = fallback, entry if name else figures
    if not name or len(name) > LONGEST_NAME or not _HAS_FIGURE.search(figures):
        return
    if _NO_NAME.search(name) and "“" not in written:
        return
    strikes = re.match(rf"(?i)(?:do(?:es)? )?{STRENGTH_DAMAGE}(?!.{{0,14}}(?:resist|against|vs))", figures)
    if strikes and re.search(r"(?i)phys|energy", figures) and "damage" not in figures.lower():
        strikes = None if sounds_like_armour(name) else strikes
    plain = PLAIN_DAMAGE.fullmatch(figures) and not sounds_like_armour(name)
    if not (strikes or plain) and (piece := read_protection(name, figures, reading)):
        piece.hide = piece.hide or (natural and not _is_worn(name, creature=creature)) or None
        piece.abilities = abilities[1] if abilities else ""
        reading.armour.append(piece)
        if re.search(rf"(?<![+-]){CODE} (?:stun|damage)", figures) or _has_a_weapon(figures):
            reading.warn(f"{quoted(name)} is read as armour. The damage that it does is in the notes.")
            reading.note(f"{name}: {figures}")
        elif len(figures) > 70 or _ONLY_PROTECTION.sub("", figures):
            reading.note(f"{name}: {figures}")
        return
    if _TOOL.search(name) and not WEAPON_NOUN.search(name) and not re.search(r"(?i)damage|dmg|str", figures):
        return
    if _SUFFERED.search(figures) and not strikes and not _VICTIM.search(figures):
        return
    weapon = read_weapon(name, figures, reading)
    if not weapon.damage and WEAPON_NOUN.search(name) and not sounds_like_armour(name):
        _read_doubtful_damage(weapon, figures, reading)
    if not (weapon.damage or weapon.fire_control):
        return
    if reading.kind == "vehicle":
        weapon.name = mount_name(written) or name
        weapon.battery = weapon.battery or (None if "linked" in figures else battery_of(written))
    weapon.abilities = abilities[1] if abilities else ""
    _keep_count(weapon, count, reading)
    if natural and weapon.damage.startswith("STR") and not WEAPON_NOUN.search(name):
        weapon.kind = weapon.kind or "brawling"
    reading.weapons.append(weapon)


def keep_gear(entry: str, reading: Reading) -> None:
    """Something carried that has no figures for a fight."""
    entry = " ".join(entry.split()).strip("•.— -")
    name, count = counted_name(entry)
    if _MEDPAC.fullmatch(name):
        reading.medpacs = (reading.medpacs or 0) + (count or 1)
    elif money := _CREDITS.fullmatch(entry):
        reading.credits = (reading.credits or 0) + int(money[1].replace(",", ""))
    elif entry.startswith("(") and entry.endswith(")"):
        reading.leave_unread(entry, warn=bool(ANY_CODE.search(entry)) and "+" not in entry)
    elif name and name.lower() not in ("none", "n/a", "nil"):
        reading.gear.append(entry.removeprefix("and "))
        figured = re.search(rf"{CODE}|\+\d", entry) or _MISSCANNED_DAMAGE.search(entry)
        if figured and (WEAPON_NOUN.search(entry) or ARMOUR_NOUN.search(entry) or _DAMAGING.search(entry)):
            reading.warn(f"{quoted(entry)} is kept as plain gear: its dice were not understood.")


def join_footnotes(reading: Reading) -> None:
    """Gear that is listed by name, and given its figures further on, is one thing and is carried."""
    if not reading.gear:
        return
    items: list[WeaponReading | ArmourReading] = [*reading.weapons, *reading.armour]
    named = {_stem(item.name): item for item in items}
    # A star says that there is a footnote, so "armor*" is enough for "Riot armor".
    by_noun = {stem.rpartition(" ")[2]: item for stem, item in named.items()}
    kept = []
    for entry in reading.gear:
        name, count = counted_name(entry)
        item = named.get(_stem(name)) or (by_noun.get(_stem(name)) if entry.endswith("*") else None)
        if item is None:
            kept.append(entry)
        elif isinstance(item, ArmourReading):
            item.hide = None
        else:
            item.kind = "" if item.kind == "brawling" else item.kind
            _keep_count(item, count, reading)
    reading.gear = kept


def _has_a_weapon(figures: str) -> bool:
    return bool(_UNSIGNED.search(figures) and _BUILT_IN.search(figures))


def _stem(name: str) -> str:
    return name.lower().replace("armour", "armor").removesuffix("s")


def _keep_count(weapon: WeaponReading, count: int | None, reading: Reading) -> None:
    if count and _THROWN.search(weapon.name) and "launcher" not in weapon.name.lower():
        weapon.ammunition = count
    elif count and count > 1:
        reading.note(f"{count} × {weapon.name}")


def _is_worn(name: str, *, creature: bool) -> bool:
    """Among special abilities, a creature's armour is its hide, and a person's riot armour is not."""
    return bool(_WORN.search(name) or (_KIND_OF_ARMOUR.search(name) and not _GROWN.search(name) and not creature))


def _read_doubtful_damage(weapon: WeaponReading, figures: str, reading: Reading) -> None:
    if bonus := re.fullmatch(rf"(?i)(?:damage:? )?(\+{BONUS})(?: (?:to )?(?:str\w* )?damage)?\.?", figures):
        set_figure(weapon, "damage", f"STR{bonus[1]}", reading)
        reading.warn(f"{quoted(weapon.name)} is read as {weapon.damage}.")
    elif modes := re.match(rf"(?:[a-z ]{{1,25}}:? ({CODE}))(?:[,;] [a-z ]{{1,25}}:? {CODE}){{1,3}}$", figures, re.I):
        set_figure(weapon, "damage", modes[1], reading)
        reading.note(f"{weapon.name}: {figures}")
        reading.warn(f"{quoted(weapon.name)} has more than one damage. The first, {weapon.damage}, is kept.")


def _name_and_figures(entry: str) -> tuple[str, str]:
    entry = " ".join(entry.split()).lstrip("• ")
    plain = masked(entry)
    if re.match(rf"(?i)[+-]? ?{CODE}|[+-]\d|{STRENGTH_DAMAGE}|(?:adds|gets|gains|gives|provides|grants) ", plain):
        return "", entry
    start = _FIGURES_START.search(plain)
    for bracket in _BRACKET.finditer(plain, 0, start.start() if start else len(plain)):
        if _HAS_FIGURE.search(entry, bracket.start(), bracket.end()):
            inside, rest = entry[bracket.start() + 1 : bracket.end() - 1], entry[bracket.end() :].strip(" .")
            if count := COUNT_AFTER.fullmatch(f" {rest}"):
                return entry[: bracket.start()].strip() + count[0], inside
            return entry[: bracket.start()], f"{inside}; {rest}" if rest else inside
    return (entry[: start.start()], entry[start.end() :].strip()) if start else (entry, "")
