"""A view's charts: Vega-Lite specifications, which vl-convert draws as SVG with no browser and no network.

A chart is an image. Its page lays a link with a tooltip over each of its `spots`, so it needs no script.
"""

import json
import math
import textwrap
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from relgrams.errors import RelgramsError
from relgrams.explorer.view import View
from relgrams.query.dates import in_words

Spec = dict[str, Any]

WIDTHS = {"narrow": 340, "half": 480, "wide": 1024}
INK, SOFT, LINE, ACCENT, PLACE, LAND, SEA = (
    *("#1c2430", "#596576", "#cfd6df", "#1758b8", "#c2410c", "#fbfbf9", "#dfe9f3"),
)
THEME = {
    "font": "Liberation Sans, Arial, sans-serif",
    "view": {"stroke": None},
    "axis": {
        "labelColor": SOFT,
        "labelFontSize": 12,
        "gridColor": "#edf0f4",
        "domainColor": LINE,
        "tickColor": LINE,
    },
    "text": {"color": INK, "fontSize": 13},
}
SHAPE = 0.6
"""The height of a chart that stands beside another, as a share of its width."""
AXES = {"left": 44, "right": 16, "top": 10, "bottom": 24}
MOST_SPOTS = 80
NAMED_PLACES = 8
LEAST_DEGREES = 16
ROW_HEIGHT = 44
CHARACTER_WIDTH = 6


class Spot(NamedTuple):
    """A box of a chart, in pixels."""

    x: float
    y: float
    width: float
    height: float
    title: str
    row: View
    """What is drawn there."""


class Chart(NamedTuple):
    spec: Spec
    width: int
    height: int
    spots: Sequence[Spot] = ()


def lay_out(view: View, chart: str, size: str) -> Chart:
    if chart not in CHARTS or not view.get(chart) or size not in WIDTHS:
        raise RelgramsError("This page has no such chart.")
    return CHARTS[chart](view[chart], WIDTHS[size])


def draw(chart: Chart) -> str:
    import vl_convert

    whole = {
        "width": chart.width,
        "height": chart.height,
        "padding": 0,
        "autosize": "none",
        "background": "white",
    }
    return vl_convert.vegalite_to_svg(
        json.dumps(whole | {"config": THEME} | chart.spec), allowed_base_urls=[]
    )


def _timeline(bars: list[View], width: int) -> Chart:
    height = round(width * SHAPE) if width < WIDTHS["wide"] else 180
    inner = {"width": width - AXES["left"] - AXES["right"], "height": height - AXES["top"] - AXES["bottom"]}
    first, end = bars[0]["date"], bars[-1]["until"]
    days, filled = (end - first).days, [bar for bar in bars if bar["count"]]
    step = math.ceil(len(bars) / (width // 100))
    bar_days = (bars[0]["until"] - first).days
    dates = {
        "grid": False,
        "labelBound": 40,
        "labelFlush": False,
        "values": [str(bar["date"]) for bar in bars[step // 2 :: step]],
        "format": "%-d %b %Y" if bar_days < 28 else "%b %Y" if bar_days < 365 else "%Y",
    }
    counts = {"tickCount": min(max(bar["count"] for bar in bars), 4), "format": ",d"}
    spec = inner | {
        "padding": AXES,
        "data": {
            "values": [{"from": str(b["date"]), "to": str(b["until"]), "count": b["count"]} for b in filled]
        },
        "mark": {"type": "rect", "color": ACCENT, "stroke": "white", "strokeWidth": 0.4},
        "encoding": {
            "x": {
                "field": "from",
                "type": "temporal",
                "title": None,
                "scale": {"type": "utc"},
                "axis": dates,
            },
            "x2": {"field": "to"},
            "y": {"field": "count", "type": "quantitative", "title": None, "axis": counts},
            "y2": {"datum": 0},
        },
    }
    spots, day = [], inner["width"] / days
    for bar in filled:
        start, last = bar["date"], bar["until"] - timedelta(1)
        box = AXES["left"] + (start - first).days * day, AXES["top"], (bar["until"] - start).days * day
        title = f"{in_words(start, last)}: {bar['count']:,}"
        spots.append(Spot(*box, inner["height"], title, {"first": start, "last": last}))
    return Chart(spec, width, height, spots)


@cache
def _countries() -> Spec:
    """As text, which Vega-Lite passes on without copying every point."""
    outlines = Path(__file__).with_name("pages").joinpath("countries.json").read_text(encoding="utf-8")
    return {"values": outlines, "format": {"type": "topojson", "feature": "countries"}}


def _map(places: list[View], width: int) -> Chart:
    """A circle a place, the commonest first, on Mercator's projection."""
    height = round(width * SHAPE)
    xs = [math.radians(place["longitude"]) for place in places]
    ys = [-math.asinh(math.tan(math.radians(max(-75, min(place["latitude"], 75))))) for place in places]
    least = math.radians(LEAST_DEGREES)
    scale = min(
        (width - 50) / max(max(xs) - min(xs), least), (height - 44) / max(max(ys) - min(ys), least * SHAPE)
    )
    left, top = (width - scale * (min(xs) + max(xs))) / 2, (height - scale * (min(ys) + max(ys))) / 2
    most = max(places[0]["count"], 8)
    points = [
        {"x": left + scale * x, "y": top + scale * y, "area": 14 + width * place["count"] / most} | place
        for x, y, place in zip(xs, ys, places, strict=True)
    ]
    label = {"type": "text", "dy": -12, "fontSize": 11, "fontWeight": "bold"}
    named = {
        "data": {"values": _labels(points, width)},
        "encoding": _AT_PIXELS | {"text": {"field": "label"}},
    }
    projection = {"type": "mercator", "scale": scale, "translate": [left, top], "precision": 0}
    layers = [
        {
            "data": _countries(),
            "projection": projection | {"clipExtent": [[-2, -2], [width + 2, height + 2]]},
            "mark": {
                "type": "geoshape",
                "fill": LAND,
                "stroke": "#b9c3cf",
                "strokeWidth": 0.5,
                "aria": False,
            },
        },
        {
            "data": {"values": [{key: point[key] for key in ("x", "y", "area")} for point in points]},
            "mark": {"type": "circle", "color": PLACE, "opacity": 0.65, "stroke": "white", "aria": False},
            "encoding": _AT_PIXELS | {"size": {"field": "area", "type": "quantitative", "scale": None}},
        },
        named | {"mark": label | {"stroke": "white", "strokeWidth": 3, "opacity": 0.8}},
        named | {"mark": label},
    ]
    spots = []
    for point in points[:MOST_SPOTS]:  # a small circle comes later, and so lies on top
        side = max(math.sqrt(point["area"]), 8)
        title = f"{point['place']}: {point['count']:,}"
        spots.append(Spot(point["x"] - side / 2, point["y"] - side / 2, side, side, title, point))
    return Chart({"background": SEA, "layer": layers}, width, height, spots)


def _labels(points: list[View], width: int) -> list[View]:
    """The names and counts of the commonest places, less those that would cover another."""
    named: list[View] = []
    for point in points[: 3 * NAMED_PLACES]:
        label = f"{point['place']} {point['count']:,}"
        half = len(label) * CHARACTER_WIDTH / 2 + 4
        x, y = min(max(point["x"], half), width - half), point["y"]
        if all(abs(x - other["x"]) > half + other["half"] or abs(y - other["y"]) > 14 for other in named):
            named.append({"x": x, "y": y, "half": half, "label": label})
    return named[:NAMED_PLACES]


_AT_PIXELS = {axis: {"field": axis, "type": "quantitative", "scale": None, "axis": None} for axis in "xy"}


def _network(graph: View, width: int) -> Chart:
    """The first node in the middle and the others round it, or on a narrow screen to its right."""
    sides = (1, -1) if width == WIDTHS["wide"] else (1,)
    hub, *others = graph["nodes"]
    rows = max(math.ceil(len(others) / len(sides)), 2)
    height, (middle, reach) = ROW_HEIGHT * rows, (width / 2, 190) if len(sides) == 2 else (52, 85)
    room = width - middle - reach - 12
    name = textwrap.wrap(hub["label"], 12 * len(sides), max_lines=3, placeholder="…")
    nodes: list[View] = [{"x": middle, "y": height / 2, "name": name}]
    spots = []
    for number, node in enumerate(others):
        row, side = number // len(sides), sides[number % len(sides)]
        x = middle + side * reach * (0.4 + 0.6 * math.sqrt(1 - (1 - (2 * row + 1) / rows) ** 2))
        y = ROW_HEIGHT * (row + 0.5)
        nodes.append(
            {"x": x, "y": y, "side": side} | {key: _cut(node[key], room) for key in ("label", "note")}
        )
        corner = x - 8 if side > 0 else x + 8 - room
        spots.append(Spot(corner, y - 18, room, 36, node["note"] or node["label"], node))
    edges = [
        {**nodes[edge["first"]], "x2": nodes[edge["second"]]["x"], "y2": nodes[edge["second"]]["y"], **edge}
        for edge in graph["edges"]
    ]
    thickness = {"field": "weight", "type": "quantitative", "scale": {"range": [0.7, 6]}, "legend": None}
    outward = {
        "type": "text",
        "align": {"expr": "datum.side > 0 ? 'left' : 'right'"},
        "dx": {"expr": "datum.side * 11"},
    }
    box = {
        "width": 7.5 * max(map(len, name), default=0) + 12,
        "height": 16 * len(name) + 12,
        "cornerRadius": 10,
    }
    on_box = {"color": "white", "fontWeight": "bold", "lineHeight": 16, "dy": 8 - 8 * len(name)}
    layers = [
        {
            "data": {"values": edges},
            "mark": {
                "type": "rule",
                "color": ACCENT,
                "opacity": {"expr": "datum.first && datum.second ? 0.12 : 0.4"},
            },
            "encoding": {"x2": {"field": "x2"}, "y2": {"field": "y2"}, "strokeWidth": thickness},
        },
        {"mark": {"type": "circle", "color": ACCENT, "size": 110, "opacity": 1}},
        {
            "mark": outward | {"dy": -4, "fontWeight": "bold", "color": ACCENT},
            "encoding": {"text": {"field": "label"}},
        },
        {
            "mark": outward | {"dy": 11, "color": SOFT, "fontSize": 11},
            "encoding": {"text": {"field": "note"}},
        },
        {"data": {"values": nodes[:1]}, "mark": {"type": "rect", "color": ACCENT} | box},
        {
            "data": {"values": nodes[:1]},
            "mark": {"type": "text"} | on_box,
            "encoding": {"text": {"field": "name"}},
        },
    ]
    return Chart(
        {"data": {"values": nodes[1:]}, "encoding": _AT_PIXELS, "layer": layers}, width, height, spots
    )


def _cut(text: str, room: float) -> str:
    most = int(room / CHARACTER_WIDTH)
    return text if len(text) <= most else text[: most - 1] + "…"


def _traces(traces: dict[str, list[list[float]]], width: int) -> Chart:
    values = [
        {"quantity": quantity.replace("_", " "), "chain": chain, "draw": draw, "value": value}
        for quantity, chains in traces.items()
        for chain, trace in enumerate(chains)
        for draw, value in enumerate(trace)
    ]
    spec = {
        "width": width - 90,
        "height": 80,
        "autosize": "pad",
        "data": {"values": values},
        "mark": {"type": "line", "strokeWidth": 1},
        "resolve": {"scale": {"y": "independent"}},
        "encoding": {
            "row": {"field": "quantity", "title": None},
            "x": {"field": "draw", "type": "quantitative", "axis": None},
            "y": {"field": "value", "type": "quantitative", "title": None, "scale": {"zero": False}},
            "color": {"field": "chain", "type": "nominal", "legend": None},
        },
    }
    return Chart(spec, width, 100 * len(traces))


CHARTS: dict[str, Callable[[Any, int], Chart]] = {
    "timeline": _timeline,
    "places": _map,
    "graph": _network,
    "traces": _traces,
}
"""Each is named after the value of a view that it draws."""
