"""Dice that show what a test tells them to."""

import random
from collections import defaultdict, deque

from rules.dice.throws import Dice, Faces


class ScriptedDice(Dice):
    """Each roll takes the next result queued for it. Any other die shows `face`, or follows `seed` if one is given."""

    def __init__(self, face=3, *, seed=None):
        generator = random.Random(seed)
        super().__init__(lambda: face if seed is None else generator.randint(1, 6))
        self._queues = defaultdict(deque)

    def queue(self, why, *results, who=None):
        """`why` names the roll: "attack", "dodge", "initiative"... A result is `Faces`, or what the code comes to."""
        self._queues[who if who is None else str(who), why].extend(results)
        return self

    def opening(self, who, why, pool):
        queue = self._queues[who, why] or self._queues[None, why]
        if not queue:
            return Faces()
        result = queue.popleft()
        return result if isinstance(result, Faces) else Faces(bare=result, bare_pips=pool.code.in_pips)

    @property
    def unused(self):
        return {why: list(queue) for (_, why), queue in self._queues.items() if queue}

    def clear(self):
        self._queues.clear()
