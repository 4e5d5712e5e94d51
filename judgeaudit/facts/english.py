"""Closed classes of English words."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _first_of_each(groups: str) -> dict[str, str]:
    """Map every word of each comma-separated group to the group's first."""
    return {word: group.split()[0] for group in groups.split(",") for word in group.split()[1:]}


NEGATORS = word_set("""
    not no never neither nor none nothing nobody cannot without can't won't don't doesn't didn't isn't aren't wasn't
    weren't hasn't haven't hadn't wouldn't couldn't shouldn't
""")

FUNCTION_WORDS = NEGATORS | word_set("""
    a an the this that these those some any each every both either all other another such own same
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she her hers
    herself it its itself they them their theirs themselves someone something anything anyone
    who whom whose what which when where why how whether
    am is are was were be been being do does did done doing have has had having
    will would shall should can could might must
    of in on at to for from by with about as into onto upon over under through throughout during before after since
    until between among around across along within toward towards via per up down out off
    and or but so if because while although though than then also too very just really quite even still yet only
    there here more most much many etc s
""")

# Forms that a stemmer cannot reach.
BASE_FORMS = _first_of_each("""
    become became, begin began begun, bite bitten, blow blew blown, break broke broken, bring brought, build built,
    buy bought, catch caught, choose chose chosen, come came, deal dealt, die died dying dead death, dig dug,
    draw drew drawn, dream dreamt, drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed,
    feel felt, fight fought, find found, fly flew flown, forget forgot forgotten, forgive forgave forgiven,
    freeze froze frozen, get got gotten, give gave given, go went gone goes, grow grew grown, hang hung, hear heard,
    hide hid hidden, hold held, keep kept, know knew known, lead led, learn learnt, lend lent, lose lost loss,
    make made, mean meant, meet met, pay paid, ride rode ridden, rise risen, run ran, say said, see saw seen,
    seek sought, sell sold, send sent, shake shook shaken, shoot shot, show shown, sing sang sung, sink sank sunk,
    sit sat, sleep slept, speak spoke spoken, spend spent, stand stood, steal stole stolen, stick stuck,
    strike struck, swim swam swum, take took taken, teach taught, tear tore torn, tell told, think thought,
    throw threw thrown, understand understood, wake woke woken, wear wore worn, win won, write wrote written,
    child children, man men, woman women, person people, foot feet, tooth teeth, mouse mice, goose geese,
    life lives, wife wives, knife knives, wolf wolves, shelf shelves, half halves, leaf leaves
""")
