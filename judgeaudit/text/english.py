"""What the rules know of English words."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _word_sets(groups: str) -> list[frozenset[str]]:
    return [word_set(group) for group in groups.split(",")]


def first_of_each(groups: str) -> dict[str, str]:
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
BASE_FORMS = first_of_each("""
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

# Words that only tune a statement.
FILLERS = word_set("""
    likely probably possibly potentially perhaps maybe mostly mainly primarily usually typically generally often
    always actually currently recently approximately roughly nearly almost especially hopefully
""")

# Words that frame a statement and say little, in any of their forms. An answer may leave them out.
LIGHT_WORDS = word_set("""
    get go make take give put come keep let use try want need like include involve mention say state tell call name
    start begin become feel think know see look find follow prefer suggest able related
    thing stuff kind type sort form way lot bit part variety combination mix example others user answer
    various different several certain specific particular well now again together back ago
    good great nice cool new super tasty delicious local nearby
""")

# Ranks, and the common nouns inside names. "President Lincoln" is "Lincoln", and "the Pacific Ocean" "the Pacific".
NAME_TRIMMINGS = word_set("""
    mr mrs ms miss dr doctor professor prof sir dame lord lady saint st king queen prince princess emperor empress pope
    president senator governor minister prime general admiral captain colonel judge justice chief reverend jr sr
    river ocean sea lake mount mt mountain island desert city county state province region area republic empire
    dynasty team club fc company corporation inc ltd co group band party stadium language series
""")

# Each group is one word to the judge.
SYNONYMS = first_of_each("""
    mother mom mum mommy mama, father dad daddy papa, grandmother grandma granny, grandfather grandpa grandad,
    child kid youngster, baby infant, friend buddy pal, colleague coworker, person individual folk,
    dog puppy pup canine, cat kitten kitty feline, rabbit bunny, doctor physician, lawyer attorney, author writer,
    film movie, photo photograph picture pic image, television tv, phone telephone cellphone smartphone,
    bicycle bike, car automobile, plane airplane aeroplane aircraft, shop store, home house, apartment flat,
    trip journey, holiday vacation, gift present, job occupation profession, class lesson course,
    competition contest compete, tournament tourney, award prize, vegetable veg veggie, mathematics math maths,
    advertisement ad advert, laboratory lab, information info, sofa couch, rubbish garbage trash, forest woods,
    buy purchase, help assist aid, finish complete, build construct, fix repair mend, choose select, talk speak chat,
    show display showcase, improve enhance, relax unwind, injure injury hurt, exercise workout, receive obtain,
    big large huge giant enormous, small little tiny, happy glad happiness joy joyful, sad unhappy, afraid scared,
    angry furious, tired exhausted, ill sick illness, difficult hard tough, fast quick rapid, rich wealthy,
    calm peaceful peace serene tranquil, grateful thankful gratitude, strong strength strengthen, proud pride,
    excited thrilled, brave courageous courage bravery, beautiful gorgeous, free freedom, grow growth,
    amazing awesome incredible fantastic, bc bce, act actor actress,
    north northern, south southern, east eastern, west western, centre center central, colour color, grey gray,
    theatre theater, favourite favorite, neighbour neighbor, honour honor, labour labor, flavour flavor,
    defence defense, programme program, jewellery jewelry, aluminium aluminum, sulphur sulfur, mount mt, saint st
""")

# To give one word of a set in place of another is to contradict it.
CONTRASTS = _word_sets("""
    red orange yellow green blue purple pink brown black white grey, north south east west, left right,
    monday tuesday wednesday thursday friday saturday sunday, spring summer autumn winter,
    morning afternoon evening, breakfast lunch dinner, gold silver bronze, male female, man woman, boy girl,
    mother father sister brother son daughter aunt uncle cousin niece nephew grandmother grandfather wife husband,
    increase decrease, higher lower, older younger, win lose, buy sell, accept reject, love hate,
    positive negative, true false, inner outer, indoor outdoor, import export, maximum minimum, hot cold, big small
""")

GIVEN_NAMES = first_of_each("""
    william bill billy will, robert bob bobby rob, richard dick rick ricky, james jim jimmy, john jack johnny,
    edward ed eddie ted, charles charlie chuck, michael mike, thomas tom tommy, anthony tony, joseph joe joey,
    david dave, stephen steve steven, andrew andy drew, henry harry hank, nicholas nick, lawrence larry,
    theodore teddy, abraham abe, francis frank, elizabeth liz beth betty, margaret maggie peggy meg,
    katherine catherine kate katie kathy, susan sue, rebecca becky, victoria vicky
""")

# I, V and X are left out: they are letters more often than numbers.
ROMAN_NUMERALS = first_of_each("""
    2 ii, 3 iii, 4 iv, 6 vi, 7 vii, 8 viii, 9 ix, 11 xi, 12 xii, 13 xiii, 14 xiv, 15 xv, 16 xvi, 17 xvii, 18 xviii,
    19 xix, 20 xx
""")
