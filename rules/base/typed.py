"""Reading what a person typed as a value, or saying in plain words what is wrong with it."""

import re

import msgspec

from rules.base.codes import DieCode
from rules.base.refusal import Refusal
from rules.base.values import T, decode


def read_typed(data: object, kind: type[T]) -> T:
    try:
        return decode(data, kind)
    except msgspec.ValidationError as error:
        raise Refusal(_in_plain_words(str(error))) from None


def typed_code(text: str) -> DieCode:
    try:
        return DieCode.parse(text)
    except ValueError as error:
        raise Refusal(str(error)) from None


def _in_plain_words(error: str) -> str:
    problem, _, path = error.partition(" - at ")
    field = re.search(r"\$\.(\w+)", path)
    name = field[1].replace("_", " ").capitalize() if field else "That"
    if limit := re.fullmatch(r"Expected `\w+` (of length )?([<>])= (\S+)", problem):
        long, sign, number = limit.groups()
        return (
            f"{name} can be {'at most' if sign == '<' else 'no less than'} {float(number):g}{' long' if long else ''}."
        )
    if re.match(r"Expected `(int|float)", problem):
        return f"{name} must be a {'whole number' if problem.startswith('Expected `int') else 'number'}."
    if problem.startswith(("Expected", "Invalid", "Object")):
        return f"{name} is not one of the choices."
    return f"{name}: {problem}" if field else problem
