"""Names for one thing that no rule of spelling joins, and that writers expect their readers to know."""

OTHER_NAMES = [
    line.split(" = ")
    for line in """\
gop = republican = republican party
dems = democrats
tory = tories = conservative party
lib dem = lib dems = liberal democrats
fed = federal reserve = federal reserve board
treasury = treasury department
isis = isil = daesh = islamic state
obamacare = affordable care act
huffpost = huffington post
oscar = oscars = academy award = academy awards
grammy = grammys = grammy award = grammy awards
emmy = emmys = emmy award = emmy awards
olympic = olympics = olympic games
soviet = soviets = soviet union = ussr
korea = korean = koreans = koreas
kurd = kurds = kurdish
jew = jews = jewish
islam = islamic
catholic church = roman catholic church
world war ii = world war two = second world war = wwii
world war i = world war one = first world war = wwi
un = united nations
eu = european union
nato = north atlantic treaty organization = north atlantic treaty organisation
imf = international monetary fund
fbi = federal bureau of investigation
cia = central intelligence agency
irs = internal revenue service
nasa = national aeronautics and space administration
bbc = british broadcasting corporation
ap = associated press
afp = agence francepresse
npr = national public radio
nfl = national football league
nba = national basketball association
nhl = national hockey league
mlb = major league baseball
f1 = formula one = formula 1""".splitlines()
]
"""Each list holds keys, as `folding.name_key` gives them."""
DERIVED = ("soviet", "soviets", "korean", "koreans", "koreas", "kurdish", "olympic", "islamic")
"""These do not name their entity, however common they are."""
