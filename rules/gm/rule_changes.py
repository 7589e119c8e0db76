"""Saving the GM's changes to the house rules and the switches, as one step."""

import hashlib
import re
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec

from rules.base.refusal import Refusal
from rules.base.switches import Switches
from rules.base.typed import read_typed
from rules.base.values import Value, encode
from rules.base.words import first_few, listed
from rules.engine.action import Action
from rules.engine.resolution import Resolution
from rules.state.rule import Rule, shared
from rules.state.table import Table

MOST_RULES = 200
MOST_BYTES = 500_000
KEY = re.compile(r"[a-z0-9][a-z0-9-]{0,79}")
CARRIED_HEADING = "Conditions, hazards and abilities"
_MOST_NAMED = 6
# As JSON spells the control characters other than a tab and a new line. PostgreSQL cannot store the first of them.
_UNPRINTABLE = re.compile(rb"(?<!\\)(?:\\\\)*\\(?:u00[01]|[bf])")


class RuleChanges(Value, frozen=True, forbid_unknown_fields=True):
    """Only what differs, so that two GMs who change different things do not undo each other."""

    rules: dict[str, dict[str, Any] | None] = {}  # by key, each as a rules file has it; None deletes one
    switches: dict[str, Any] = {}
    order: tuple[str, ...] = ()  # of the keys, if that changes. Any that it leaves out come last
    seen: dict[str, str] = {}  # the `fingerprints` of what is changed, as the GM found it


class SaveHouseRules(Action, frozen=True):
    kind = "house-rules"

    changes: Annotated[str, msgspec.Meta(max_length=MOST_BYTES)] = "{}"  # RuleChanges, as JSON

    def resolve(self, step: Resolution) -> None:
        changes, before = read_changes(self.changes), step.table
        if not step.replaying and (names := changed_meanwhile(before, changes)):
            raise Refusal(f"{listed(names)} changed elsewhere while you were editing. Nothing was saved.")
        after = with_changes(before, changes)
        if after == before and not step.replaying:
            raise Refusal("There is nothing to save: the rules are like that already.")
        step.set_table(switches=after.switches, house_rules=after.house_rules)
        step.tell(_told("Rules changed", [*_rule_news(before, after, carried=False), *_switch_news(before, after)]))
        # Players meet a hazard when it is put on them, and not before.
        if carried := list(_rule_news(before, after, carried=True)):
            step.tell(_told(CARRIED_HEADING, carried), secret=True)


def read_changes(text: str) -> RuleChanges:
    try:
        return msgspec.json.decode(text, type=RuleChanges)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise Refusal("Those changes cannot be read. Discard them, and make them again.") from None


def read_rule(key: str, data: dict[str, Any]) -> Rule:
    if not KEY.fullmatch(key):
        raise Refusal(f"“{key[:40]}” cannot be a rule's key. Use small letters, digits and hyphens.")
    rule = read_typed(data | {"key": key}, Rule)
    if not rule.name.strip():
        raise Refusal("A rule needs a name, which is the reason that the log gives.")
    if _UNPRINTABLE.search(msgspec.json.encode(rule, enc_hook=str)):
        raise Refusal("A rule's words cannot hold control characters. Type them again.")
    return rule


def with_changes(table: Table, changes: RuleChanges) -> Table:
    rules = {rule.key: rule for rule in table.house_rules}
    for key, data in changes.rules.items():
        if data is None:
            rules.pop(key, None)
        else:
            rules[key] = read_rule(key, data)
    if len(rules) > MOST_RULES:
        raise Refusal(f"A campaign holds at most {MOST_RULES} rules, and that makes {len(rules)}. Delete some first.")
    in_order = tuple(rules[key] for key in dict.fromkeys((*changes.order, *rules)) if key in rules)
    if len(msgspec.json.encode(in_order, enc_hook=str)) > MOST_BYTES // 2:
        raise Refusal("These rules are too long to keep, taken together. Shorten or delete some.")
    switches = encode(table.switches)
    if unknown := changes.switches.keys() - switches.keys():
        raise Refusal(f"There is no switch called “{min(unknown)[:40]}”.")
    return table.but(house_rules=shared(in_order), switches=read_typed(switches | changes.switches, Switches))


def fingerprints(table: Table) -> dict[str, str]:
    """Of each rule and switch. One that is not there has none."""
    values = {f"rule/{rule.key}": rule for rule in table.house_rules}
    switches = {f"switch/{name}": value for name, value in encode(table.switches).items()}
    return {
        name: hashlib.sha256(msgspec.json.encode(value, enc_hook=str)).hexdigest()[:12]
        for name, value in (values | switches).items()
    }


def changed_meanwhile(table: Table, changes: RuleChanges) -> list[str]:
    """The names of whatever these changes would overwrite unseen."""
    now, titles = fingerprints(table), {rule.key: rule.title for rule in table.house_rules}
    touched = {
        f"rule/{key}": titles.get(key) or str((data or {}).get("name", key)) for key, data in changes.rules.items()
    }
    touched |= {f"switch/{name}": name.replace("_", " ") for name in changes.switches}
    return [f"“{title[:80]}”" for name, title in touched.items() if now.get(name) != changes.seen.get(name)]


def _rule_news(before: Table, after: Table, *, carried: bool) -> Iterator[str]:
    old, new = ({rule.key: rule for rule in table.house_rules} for table in (before, after))
    for key, rule in (old | new).items():
        if bool(rule.carried) != carried or old.get(key) == new.get(key):
            continue
        if key not in new:
            yield f"“{rule.title}” is deleted"
        elif key not in old:
            yield f"“{rule.title}” is added{', but off' if rule.off else ''}"
        elif rule.off != old[key].off:
            yield f"“{rule.title}” is {'off' if rule.off else 'on'}"
        else:
            yield f"“{rule.title}” is changed"
    if not carried and [key for key in old if key in new] != [key for key in new if key in old]:
        yield "their order"


def _switch_news(before: Table, after: Table) -> list[str]:
    old = encode(before.switches)
    return [name.replace("_", " ") for name, value in encode(after.switches).items() if value != old[name]]


def _told(heading: str, news: list[str]) -> str:
    return f"{heading}: {first_few(news, _MOST_NAMED)}." if news else f"{heading}."
