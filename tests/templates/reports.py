"""Made-up reports whose events and incidents are known, beside enough others to learn their verbs from."""

from datetime import date, timedelta

from tests.newsroom import CITIES, FIRST, LAST


def _background(number):
    city, name = CITIES[3 * number], f"{FIRST[number]} {LAST[-number]}"
    text = (
        f"Gunmen attacked a village in {city} on Monday. Soldiers killed {number + 2} civilians in the attack. "
        f"The attack killed a guard and wounded {number + 20} people. Rebels claimed responsibility for the attack. "
        f"The governor condemned the attack. The bomb killed {number + 2} people. "
        f"The governor met the mayor. Rebels killed {number + 3} soldiers. The mayor pondered the ruins."
    )
    trial = (
        f"A jury convicted {name} on Friday. Police arrested {name} in March 2022. "
        f"Prosecutors charged {name} with fraud in June 2022. {name} will be sentenced next week."
    )
    day = str(date(2023, 1, 7) + timedelta(weeks=2 * number))
    return [(f"b{number}", day, text), (f"t{number}", day, trial)]


_TOLD = [
    *(article for number in range(16) for article in _background(number)),
    ("pope", "2024-04-08", "The Pope condemned the attack in Cairo on Sunday. The bomb killed 25 people."),
    ("diet", "2024-04-09", "The doctor claimed that the diet was healthy."),
    (
        "army",
        "2024-04-10",
        "The army denied that its soldiers killed 40 civilians. Rebels may attack the airport next week.",
    ),
    (
        "kabul1",
        "2024-05-08",
        "Gunmen attacked a hospital in Kabul on Wednesday, killing 30 people. "
        "Hamas claimed responsibility for the attack. Doctors and nurses fled the wards.",
    ),
    (
        "kabul2",
        "2024-05-09",
        "Gunmen killed 38 people in the attack on a hospital in Kabul on Wednesday. "
        "Doctors and nurses hid in the wards. "
        "President Omar Haddad condemned the attack. The Taliban denied that it carried out the attack. "
        "Hamas claimed responsibility for the attack. In 2016, a bomb killed 80 people in Kabul.",
    ),
    (
        "envoy",
        "2024-06-04",
        "Police arrested Clara Voss in Ankara on Monday over the murder of the Russian ambassador.",
    ),
    (
        "quarrel",
        "2024-06-10",
        "Senator Nora Quill attacked her rival in a speech on Monday, calling his tax policy a joke. "
        "Her father had a heart attack in March.",
    ),
    (
        "crowd",
        "2024-06-12",
        "A bomb killed dozens of people and wounded at least 15 guards in Lima on Tuesday.",
    ),
    ("troops", "2024-06-13", "Rebels killed two soldiers and three farmers in Mosul on Wednesday."),
    ("ahead", "2024-06-14", "Gunmen attacked a village in Cairo on 20 June 2024."),
    ("obituary", "2021-03-02", "Gunmen killed Maria Lindqvist in Oslo on Monday."),
    ("anniversary", "2024-06-20", "Maria Lindqvist was killed in Oslo in 2021."),
    ("misdated", "2021-03-11", "Maria Lindqvist was killed in Oslo last Monday."),
    ("caption", "2024-06-21", "FILE PHOTO: Gunmen attack a village in Cairo, May 3, 2019."),
    ("charged", "2024-06-25", "Daniel Frost was charged with murdering Peter Novak in Madrid on Monday."),
    ("toll", "2024-06-26", "A bomb killed ten people, including three children, in Quito on Tuesday."),
    ("summit", "2024-06-27", "Anna Holt and Omar Haddad met in Geneva on Wednesday."),
    ("other", "2024-06-04", "Police arrested Daniel Frost in Ankara on Monday."),
]
REPORTS = [dict(zip(("id", "date", "text"), article, strict=True)) for article in _TOLD]
