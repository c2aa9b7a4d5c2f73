"""A view's charts: Vega-Lite specifications, which vl-convert draws as SVG with no browser and no network."""

import math
import textwrap
from collections.abc import Callable
from typing import Any

from relgrams.errors import RelgramsError
from relgrams.explorer.view import View
from relgrams.query.land import Extent, extent_of, settled_land

Spec = dict[str, Any]

WIDTHS = {"narrow": 340, "half": 480, "wide": 960}
INK, SOFT, LINE, ACCENT, PLACE = "#1c2430", "#596576", "#cfd6df", "#1758b8", "#c2410c"
THEME = {
    "background": "white",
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
NAMED_PLACES = 8
ROW_HEIGHT = 44
CHARACTER_WIDTH = 6


def draw(view: View, chart: str, size: str) -> str:
    import vl_convert

    if chart not in CHARTS or not view.get(chart) or size not in WIDTHS:
        raise RelgramsError("This page has no such chart.")
    spec = CHARTS[chart](view[chart], WIDTHS[size])
    return vl_convert.vegalite_to_svg(spec | {"config": THEME}, allowed_base_urls=[])


def _timeline(bars: list[View], width: int) -> Spec:
    values = [{"from": str(bar["date"]), "to": str(bar["until"]), "count": bar["count"]} for bar in bars]
    days = (bars[-1]["until"] - bars[0]["date"]).days
    axis = {
        "grid": False,
        "tickCount": min(days, width // 110),
        "format": "%-d %b %Y" if days < 200 else "%b %Y",
    }
    most = max(bar["count"] for bar in bars)
    return {
        "width": width,
        "height": round(width * 0.56) if width < WIDTHS["wide"] else 170,
        "autosize": {"type": "fit", "contains": "padding"},
        "data": {"values": [value for value in values if value["count"]]},
        "mark": {"type": "rect", "color": ACCENT, "stroke": "white", "strokeWidth": 0.4},
        "encoding": {
            "x": {"field": "from", "type": "temporal", "title": None, "scale": {"type": "utc"}, "axis": axis},
            "x2": {"field": "to"},
            "y": {
                "field": "count",
                "type": "quantitative",
                "title": None,
                "axis": {"tickCount": min(most, 4), "format": ",d"},
            },
            "y2": {"datum": 0},
        },
    }


def _map(places: list[View], width: int) -> Spec:
    """A circle a place, over a grey dot wherever there is a town."""
    height = round(width * 0.56)
    extent = extent_of([(place["longitude"], place["latitude"]) for place in places], width / height)
    where = {
        "x": _position("longitude", extent.west, extent.east),
        "y": _position("latitude", extent.south, extent.north),
    }
    across, up = width / (extent.east - extent.west), height / (extent.north - extent.south)
    dots = [
        [round((x - extent.west) * across, 1), round((extent.north - y) * up, 1)]
        for x, y in settled_land(extent, width / height)
    ]
    sizes = {"domain": [0, max(places[0]["count"], 8)], "range": [10, width]}
    return {
        "width": width,
        "height": height,
        "padding": 0,
        "autosize": "none",
        "layer": [
            {
                "data": {"values": [{"type": "MultiPoint", "coordinates": dots}]},
                "projection": {
                    "type": "identity",
                    "scale": 1,
                    "translate": [0, 0],
                    "pointRadius": width / 330,
                },
                "mark": {"type": "geoshape", "fill": LINE},
            },
            {
                "data": {"values": places},
                "mark": {"type": "circle", "color": PLACE, "opacity": 0.6, "stroke": "white", "aria": False},
                "encoding": where
                | {"size": {"field": "count", "type": "quantitative", "scale": sizes, "legend": None}},
            },
            {
                "data": {"values": _labels(places, extent, width)},
                "mark": {"type": "text", "dy": -12, "fontSize": 11, "fontWeight": "bold"},
                "encoding": where | {"text": {"field": "label"}},
            },
        ],
    }


def _labels(places: list[View], extent: Extent, width: int) -> list[View]:
    """The names and counts of the commonest places, less those that would cover another."""
    degrees = (extent.east - extent.west) / width
    named: list[View] = []
    for place in places[: 3 * NAMED_PLACES]:
        if all(
            abs(place["longitude"] - other["longitude"]) > 90 * degrees
            or abs(place["latitude"] - other["latitude"]) > 14 * degrees
            for other in named
        ):
            named.append(place | {"label": f"{place['place']} {place['count']:,}"})
    return named[:NAMED_PLACES]


def _position(field: str, low: float, high: float) -> Spec:
    scale = {"domain": [low, high], "nice": False, "zero": False}
    return {"field": field, "type": "quantitative", "scale": scale, "axis": None}


def _network(graph: View, width: int) -> Spec:
    """The first node in the middle and the others round it, or on a narrow screen to its right."""
    sides = (1, -1) if width == WIDTHS["wide"] else (1,)
    hub, *others = graph["nodes"]
    rows = max(math.ceil(len(others) / len(sides)), 2)
    middle, reach = (width / 2, 190) if len(sides) == 2 else (52, 85)
    room = int((width - middle - reach - 12) / CHARACTER_WIDTH)
    nodes: list[View] = [{"x": middle, "y": 0.0}]
    for number, node in enumerate(others):
        row, side = divmod(number, len(sides))
        height = 1 - (2 * row + 1) / rows
        x = middle + sides[side] * reach * (0.4 + 0.6 * math.sqrt(1 - height**2))
        nodes.append(
            {"x": x, "y": height, "side": sides[side]} | {key: _cut(node[key], room) for key in node}
        )
    edges = [
        {**nodes[edge["first"]], "x2": nodes[edge["second"]]["x"], "y2": nodes[edge["second"]]["y"], **edge}
        for edge in graph["edges"]
    ]
    where = {"x": _position("x", 0, width), "y": _position("y", -1, 1)}
    thickness = {"field": "weight", "type": "quantitative", "scale": {"range": [0.7, 6]}, "legend": None}
    outward = {
        "type": "text",
        "align": {"expr": "datum.side > 0 ? 'left' : 'right'"},
        "dx": {"expr": "datum.side * 11"},
    }
    name = textwrap.wrap(hub["label"], 12 * len(sides), max_lines=3, placeholder="…")
    return {
        "width": width,
        "height": ROW_HEIGHT * rows,
        "padding": {"top": 8, "bottom": 8},
        "autosize": "none",
        "data": {"values": nodes[1:]},
        "encoding": where,
        "layer": [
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
            {"mark": outward | {"dy": -3, "fontWeight": "bold"}, "encoding": {"text": {"field": "label"}}},
            {
                "mark": outward | {"dy": 12, "color": SOFT, "fontSize": 11},
                "encoding": {"text": {"field": "note"}},
            },
            {
                "data": {"values": nodes[:1]},
                "mark": {
                    "type": "rect",
                    "color": ACCENT,
                    "cornerRadius": 10,
                    "width": 7.5 * max(map(len, name), default=0) + 12,
                    "height": 16 * len(name) + 12,
                },
            },
            {
                "data": {"values": [nodes[0] | {"name": name}]},
                "mark": {
                    "type": "text",
                    "color": "white",
                    "fontWeight": "bold",
                    "lineHeight": 16,
                    "dy": 8 - 8 * len(name),
                },
                "encoding": {"text": {"field": "name"}},
            },
        ],
    }


def _cut(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"


def _traces(traces: dict[str, list[list[float]]], width: int) -> Spec:
    values = [
        {"quantity": quantity.replace("_", " "), "chain": chain, "draw": draw, "value": value}
        for quantity, chains in traces.items()
        for chain, trace in enumerate(chains)
        for draw, value in enumerate(trace)
    ]
    return {
        "width": width - 90,
        "height": 80,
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


CHARTS: dict[str, Callable[[Any, int], Spec]] = {
    "timeline": _timeline,
    "places": _map,
    "graph": _network,
    "traces": _traces,
}
"""Each is named after the value of a view that it draws."""
