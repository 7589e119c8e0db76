"""Numbers and lists, in plain English."""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def one(noun: str) -> str:
    """With “a” or “an”, going by its first letter."""
    return f"{'an' if noun[:1].lower() in tuple('aeiou') else 'a'} {noun}"


def plural(name: str) -> str:
    if name.endswith(("ss", "x", "ch", "sh")):
        return f"{name}es"
    if name.endswith("y") and name[-2:-1] not in "aeiou":
        return f"{name[:-1]}ies"
    return name if name.endswith("s") else f"{name}s"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def first_few(words: list[str], most: int) -> str:
    """A list that ends “and 3 more” if it is too long."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return listed(words)


def in_credits(amount: int) -> str:
    return f"{amount:,} credit{'' if amount == 1 else 's'}"


def because(reason: str) -> str:
    """A reason as it was typed, to go before a sentence's full stop."""
    words = reason.strip().rstrip(".")
    return f": {words}" if words else ""
