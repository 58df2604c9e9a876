"""Draws lines on two logarithmic axes, as SVG."""

from collections.abc import Iterable
from math import ceil, floor, log10
from pathlib import Path

WIDTH, HEIGHT = 640, 380
LEFT, RIGHT, TOP, BOTTOM = 70, 560, 45, 325
COLOURS = ("#b3541e", "#1f66b0")


class Axis:
    """Lays whole powers of ten, around the values, between two coordinates."""

    def __init__(self, values: Iterable[float], start: int, end: int) -> None:
        powers = [log10(value) for value in values]
        self.low, self.high = floor(min(powers)), ceil(max(powers))
        self.start, self.end = start, end

    def place(self, value: float) -> int:
        share = (log10(value) - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start))

    def ticks(self) -> list[tuple[int, str]]:
        values = (10.0**power for power in range(self.low, self.high + 1))
        return [(self.place(value), f"{value:,g}") for value in values]


def text(x: int, y: int, words: str, anchor: str = "middle", colour: str = "#222") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def line(points: Iterable[tuple[int, int]], colour: str = "#ddd", width: int = 1) -> str:
    path = " ".join(f"{x},{y}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def write_plot(
    path: Path, title: str, x_unit: str, y_unit: str, series: dict[str, dict[int, float]]
) -> None:
    across = Axis((x for points in series.values() for x in points), LEFT, RIGHT)
    up = Axis((y for points in series.values() for y in points.values()), BOTTOM, TOP)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(WIDTH // 2, TOP - 22, title),
        text((LEFT + RIGHT) // 2, BOTTOM + 40, x_unit),
        text(LEFT - 8, TOP - 18, y_unit, "end"),
    ]
    for x, label in across.ticks():
        parts += [line([(x, TOP), (x, BOTTOM)]), text(x, BOTTOM + 18, label)]
    for y, label in up.ticks():
        parts += [line([(LEFT, y), (RIGHT, y)]), text(LEFT - 8, y + 4, label, "end")]
    for (name, values), colour in zip(series.items(), COLOURS):
        points = [(across.place(x), up.place(y)) for x, y in values.items()]
        parts.append(line(points, colour, 2))
        parts += [f'<circle cx="{x}" cy="{y}" r="4" fill="{colour}"/>' for x, y in points]
        parts.append(text(points[-1][0] + 10, points[-1][1] + 4, name, "start", colour))
    path.write_text("\n".join([*parts, "</svg>\n"]))
