"""A small archive of made-up news: a few kinds of story, each told of many different people and places."""

import json
import random
from datetime import date, timedelta

FIRST = "Anna Peter Maria David Laura James Helen Robert Susan Thomas Karen Daniel Nancy Martin Julia Edward".split()
LAST = [
    *"Holt Brandt Keller Novak Mercer Dalton Whitby Lorne".split(),
    *"Ashby Corwin Harlow Pruitt Sayer Tolland Voss Wendell".split(),
]
# Enough towns that few articles share one, or all the bombings would be one story told forty times.
CITIES = [
    start + end
    for end in "ford ton ville bury field port mouth wick".split()
    for start in "Ash Brook Clay Dun Elm Fair Glen Hart Kings Lang Mill North Oak Red Stan West".split()
]
FIRMS = [
    f"{name} {kind}"
    for name in "Norvale Brightwell Calder Dunmore Elmont Farrow Granby".split()
    for kind in ("Corp", "Inc")
]
DAYS = "Monday Tuesday Wednesday Thursday Friday".split()
SITES = "market station hotel bank bridge school office depot".split()

STORIES = {
    "Bombing in {city}": [
        "A bomb exploded near the {site} in {city} on {day}.",
        "The blast killed {n} people in {city}.",
        "The explosion wounded {m} passengers near the {site}.",
        "The blast destroyed {k} cars in {city}.",
        "Police arrested {k} suspects in {other}.",
        "Rebels claimed responsibility in a letter to {person}.",
    ],
    "{firm} reports results": [
        "{firm} reported a profit of {m} million dollars on {day}.",
        "Sales rose {n} percent in {city}.",
        "Shares gained {k} percent in {other} on {day}.",
        "Analysts expected a profit of {n} million dollars from {firm}.",
        "The company raised its dividend by {m} cents.",
        "{boss}, the chairman of {firm}, praised the {m} workers.",
    ],
    "{firm} buys {rival}": [
        "{firm} bought {rival} for {m} million dollars.",
        "Regulators approved the deal in {city} on {day} after {n} days.",
        "Shareholders accepted the offer of {n} dollars from {firm}.",
        "The merger created {m} jobs in {other}.",
        "{firm} is based in {home}, where it employs {m} people.",
        "{boss}, the chairman of {firm}, signed the contract in {city}.",
    ],
    "{person} is convicted": [
        "Prosecutors charged {person} with fraud in {city}.",
        "A jury convicted {person} on {day}.",
        "The judge sentenced {person} to {k} years.",
        "The court heard {n} witnesses in {city}.",
        "Lawyers filed an appeal in {other} after {m} days.",
        "{person} works for {firm} in {home}.",
    ],
}


def articles(count, seed=0, first_day=date(2024, 1, 1), prefix="a"):
    """`count` articles, two a day."""
    rng = random.Random(seed)
    made = []
    for number in range(count):
        title, sentences = list(STORIES.items())[number % len(STORIES)]
        firm, rival = rng.sample(FIRMS, 2)
        city, other = rng.sample(CITIES, 2)
        rank = FIRMS.index(firm)
        words = {
            "firm": firm,
            "rival": rival,
            "city": city,
            "other": other,
            "home": CITIES[rank],
            "boss": f"{FIRST[rank]} {LAST[rank]}",
            "person": f"{rng.choice(FIRST)} {rng.choice(LAST)}",
            "site": rng.choice(SITES),
            "day": rng.choice(DAYS),
            "k": rng.randint(2, 30),
            "n": rng.randint(11, 99),
            "m": rng.randint(100, 900),
        }
        made.append(
            {
                "id": f"{prefix}{number}",
                "date": str(first_day + timedelta(days=number // 2)),
                "title": title.format(**words),
                "text": " ".join(sentences).format(**words),
            }
        )
    return made


def save(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path
