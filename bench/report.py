"""Figures, each beside its target."""

from dataclasses import dataclass
from statistics import quantiles


@dataclass(frozen=True)
class Goal:
    what: str
    figure: float
    most: float
    unit: str

    def __str__(self) -> str:
        verdict = "met" if self.figure <= self.most else "MISSED"
        return f"  {self.what:<46}{round(self.figure, 2):>8g} {self.unit:<6} at most {self.most:<5g} {verdict}"


@dataclass(frozen=True)
class Report:
    title: str
    figures: dict[str, float]
    targets: list[Goal]

    def __str__(self) -> str:
        figures = ", ".join(f"{name} {round(value, 2):g}" for name, value in self.figures.items())
        return "\n".join([self.title, f"  {figures}", *map(str, self.targets), ""])


def p95(times: list[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]
