"""What the rules know of English words."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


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

DETERMINERS = word_set("a an the my your his her its our their this that these those some any each every both another")
PRONOUNS = word_set("i you he she it we they there")
PREPOSITIONS = word_set(
    "about according across after against along among around as at before behind besides between by during for from "
    "in inside into near of on onto over regarding since through to towards under until with within without"
)
CONJUNCTIONS = word_set("when while because if that which who where so but")
PARTICLES = word_set("up out off down back away together")
ADVERBS = word_set("also ever first just last not often once still already always never now most both")
COMPARATIVES = word_set("more less older younger earlier later faster slower longer higher cheaper")
DO = word_set("do does did")
BE = word_set("am is are was were")
AUXILIARIES = DO | BE | word_set("have has had will would can could should might may must")

# The verbs by which a question's grammar is found: common ones, which are seldom nouns where a verb could stand.
VERBS = word_set("""
    achieve add adopt affect agree announce apply arrive ask attend avoid bake be beat become begin believe break bring
    build buy catch celebrate choose collect come complete consider contain cook cost create cut deal decide describe
    develop die discover discuss do donate draw drink drive earn eat end enjoy explore fall feed feel fight find finish
    fix fly follow forget get give go grow hang happen have hear help hide hit hold hurt improve include inspire invite
    join keep know launch lead learn leave lend let like listen live look lose make marry mean meet mention motivate
    move need occur offer open organize overcome participate pass pay perform pick play prefer prepare provide publish
    pursue put quit raise reach read realize receive recommend relax remind represent require resume retire return ride
    rise run save say see seek sell send serve set settle share shoot show sing sink sit sleep speak spend stand start
    stay steal stick stop suggest swim symbolize take talk teach tell think throw try undergo understand use visit wake
    want watch wear win work write
""")

# Words of one family that no stemmer or inflection joins.
KINDRED = first_of_each("die died dying dead death, lose loss")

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
    big large, small little, ill sick illness, fast quick, rich wealthy, grow growth, bc bce, act actor actress,
    north northern, south southern, east eastern, west western, centre center central, colour color, grey gray,
    theatre theater, favourite favorite, neighbour neighbor, honour honor, labour labor, flavour flavor,
    defence defense, programme program, jewellery jewelry, aluminium aluminum, sulphur sulfur, mount mt, saint st
""")

# I, V and X are left out: they are letters more often than numbers.
ROMAN_NUMERALS = first_of_each("""
    2 ii, 3 iii, 4 iv, 6 vi, 7 vii, 8 viii, 9 ix, 11 xi, 12 xii, 13 xiii, 14 xiv, 15 xv, 16 xvi, 17 xvii, 18 xviii,
    19 xix, 20 xx
""")

# Small words on which a statement turns: "before the war" is not "after the war".
TELLING_WORDS = word_set(
    "before after over under above below more most less least up down off until than without against"
)
