"""Several shots in one action, told as a summary: a spray, a squad's volley, or an option's extra attacks."""

from rules.attack.defending import defend
from rules.attack.firing import fire
from rules.attack.order import Order
from rules.attack.reactions import defender
from rules.attack.shot import Shot
from rules.base.words import counted
from rules.engine.resolution import Resolution
from rules.harm.outcome import in_all
from rules.state.results import MISS, Result


def fire_all(step: Resolution, order: Order, shots: list[Shot]) -> None:
    place = step.fight.combatants[order.who]
    name = place.squad if order.mode == "squad" and place.squad else step.actor(order.who).name
    step.tell(name, about=[order.who], lead=True)
    opening, before = len(step.story) - 1, step.table
    results: dict[str, list[Result]] = {shot.target: [] for shot in shots}
    with step.folded():
        defend(step, shots)
        for fired, shot in enumerate(shots, 1):
            if step.actor(shot.target).finished:
                continue
            surprised = step.fight.combatants[defender(step.table, shot.target)].surprised
            results[shot.target].append(fire(step, shot))
            if surprised:
                # The first shot ended their surprise, so they may meet the rest.
                defend(step, [later for later in shots[fired:] if later.target == shot.target])
    noun = "shot" if shots[0].weapon.ranged else "blow"
    for target, each in results.items():
        hits = len(each) - each.count(MISS)
        text = f"{step.actor(target).name}: {counted(hits, 'hit')} from {counted(len(each), noun)}."
        step.tell(text, in_all(each, before.actors[target], step.actor(target)), about=[target])
    seen = [result for target, each in results.items() for result in each if not step.table.secret(target)]
    hits = len(seen) - seen.count(MISS)
    verb = "sprays" if order.mode == "spray" else "attack" if order.mode == "squad" and place.squad else "attacks"
    text = f"{name} {verb}: {hits} of {len(seen)} hit."
    step.story[opening] = step.story[opening].but(text=text)
