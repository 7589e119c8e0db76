"""The digits that a scanner reads as letters, and the pips that a page's edge cuts off."""

import re

from campaign.exchange.model.reading import quoted

_DIGITS = str.maketrans("lI|O", "1110")
_MISSCANNED = re.compile(
    r"(?<![\w+-])(?:"
    r"(?:(?i:str) ?\+ ?|[+-])?\d{1,2}[Dd] ?\+(?:[lI|]| [lI](?= ?(?:[,;.)\n]|$)))"  # 3D+l
    r"|(?:(?i:str) ?\+ ?|[+-])[lI]D(?:\+[12lI])?(?! (?:card|tag|chip|badge))"  # +lD
    r"|(?i:str) ?\+[lI]|\+[lI](?= (?i:phys|ener|pip|to |vs|against))"  # +l energy
    r"|(?:(?<=(?i:move): )|(?<=(?i:move) )|(?<=(?i:points): ))(?:[lI][\dOlI]|\d[OlI]|[lI](?=[.,\n]|$))"  # Move: l0
    r")(?![\w'’])"
)
_CUT_PIP = re.compile(r"(?<=\d[Dd]\+)\n(?=[12] ?(?:[,;.)\n]|$))")


def mend_scanning_errors(text: str) -> tuple[str, list[str]]:
    """The text, and a warning for each mend."""
    warnings: list[str] = []

    def mend(misscanned: re.Match[str]) -> str:
        figure = misscanned[0].translate(_DIGITS)
        warnings.append(f"{quoted(misscanned[0])} is read as {figure}.")
        return figure

    # A name in quotation marks is kept letter for letter.
    parts = re.split("(“[^“”\n]{1,100}”)", _CUT_PIP.sub("", text))
    text = "".join(part if at % 2 else _MISSCANNED.sub(mend, part) for at, part in enumerate(parts))
    return text, list(dict.fromkeys(warnings))
