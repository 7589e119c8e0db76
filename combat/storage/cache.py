"""A cache that is bounded by what its values weigh: one for 300 combatants is a hundred times one for three."""

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Cache(Generic[T]):
    """When the newer half is full, the older is dropped. Threads that race can cost a miss, and nothing worse."""

    def __init__(self, most: int) -> None:
        self._half = most // 2
        self._weight = 0
        self._newer: dict[Hashable, tuple[T, int]] = {}
        self._older: dict[Hashable, tuple[T, int]] = {}

    def get(self, key: Hashable) -> T | None:
        if found := self._newer.get(key):
            return found[0]
        if found := self._older.pop(key, None):
            return self.keep(key, *found)
        return None

    def keep(self, key: Hashable, value: T, weight: int = 1) -> T:
        if self._weight + weight > self._half:
            self._older, self._newer, self._weight = self._newer, {}, 0
        self._newer[key] = value, weight
        self._weight += weight
        return value
