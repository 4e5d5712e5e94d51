"""Every ground for suspicion, with its signal's name, the error that it points to and its strength.

The strengths are set by rule. A question is disputed at 0.3, so a weaker ground only counts beside another.
"""

from keyfix.commands.screen.signals.signal import Ground

STRUCTURE, SUPPORT, HIDDEN, TIME, SPEAKER = "structure", "support", "hidden", "time", "speaker"
SYSTEMS, LABELS = "systems", "labels"

# fmt: off
EMPTY_GOLD =               Ground(STRUCTURE, "incomplete",    0.99)
EMPTY_QUESTION =           Ground(STRUCTURE, "ambiguous",     0.99)
LOST_EVIDENCE =            Ground(STRUCTURE, "citation",      0.9)
NO_EVIDENCE =              Ground(STRUCTURE, "citation",      0.6)
REPEATED =                 Ground(STRUCTURE, "ambiguous",     0.5)   # with another gold
TWIN_OPTION =              Ground(STRUCTURE, "ambiguous",     0.5)   # of the gold
RUN_TOGETHER =             Ground(STRUCTURE, None,            0.35)

NAME_ABSENT =              Ground(SUPPORT,   "hallucination", 0.6)   # from the source
WORD_ABSENT =              Ground(SUPPORT,   "hallucination", 0.36)
WORD_OF_A_PHRASE_ABSENT =  Ground(SUPPORT,   "hallucination", 0.2)   # a long item is often a paraphrase
NO_WORD_SUPPORTED =        Ground(SUPPORT,   "hallucination", 0.32)
INFERRED =                 Ground(SUPPORT,   "hallucination", 0.2)   # the most that absence counts where it is expected
UNKNOWN_TITLE =            Ground(SUPPORT,   "hallucination", 0.45)  # in the question
UNKNOWN_NAME =             Ground(SUPPORT,   "hallucination", 0.2)
UNKNOWN_IN_A_GUESS =       Ground(SUPPORT,   "hallucination", 0.1)
WORDS_ELSEWHERE =          Ground(SUPPORT,   "citation",      0.5)
WORDS_PERHAPS_ELSEWHERE =  Ground(SUPPORT,   "citation",      0.04)  # for each sign of it
ONLY_HIDDEN =              Ground(HIDDEN,    "hallucination", 0.65)
HIDDEN_AND_FAR_OFF =       Ground(HIDDEN,    "hallucination", 0.36)

ANOTHER_AMOUNT =           Ground(SUPPORT,   "hallucination", 0.5)
AMOUNT_ABSENT =            Ground(SUPPORT,   "hallucination", 0.35)
SMALL_AMOUNT_ABSENT =      Ground(SUPPORT,   "hallucination", 0.12)
AMOUNT_NEARBY =            Ground(SUPPORT,   "citation",      0.3)
COUNT_UNSTATED =           Ground(SUPPORT,   None,            0.2)
COUNT_OF_THE_PASSAGES =    Ground(SUPPORT,   None,            0.12)
REPLACED_AND_ASKED_OF_NOW = Ground(SUPPORT,  "temporal",      0.55)
REPLACED =                 Ground(SUPPORT,   "temporal",      0.3)
ITEM_LEFT_OUT =            Ground(SUPPORT,   "incomplete",    0.25)
DEED_LEFT_OUT =            Ground(SUPPORT,   "incomplete",    0.33)  # "taken up" has one meaning
COMMON_DEED_LEFT_OUT =     Ground(SUPPORT,   "incomplete",    0.1)   # "made" has many

DATE_CONTRADICTED =        Ground(TIME,      "temporal",      0.75)  # by the sentence on the topic
DATE_DIFFERS =             Ground(TIME,      "temporal",      0.5)
DATE_OF_ANOTHER_EVENT =    Ground(TIME,      "temporal",      0.35)
MONTH_DIFFERS =            Ground(TIME,      "temporal",      0.25)
DATE_NEARBY =              Ground(TIME,      "citation",      0.4)
QUESTION_CONTRADICTED =    Ground(TIME,      "temporal",      0.6)
QUESTION_DIFFERS =         Ground(TIME,      "temporal",      0.35)
DATED_BY_THE_TELLING =     Ground(TIME,      "temporal",      0.1)
HALF_A_YEAR_OFF =          Ground(TIME,      "temporal",      0.65)  # the day of the session
TOLD_BEFORE_IT_HAPPENED =  Ground(TIME,      "temporal",      0.55)
OFF_THE_SESSION =          Ground(TIME,      "temporal",      0.35)
PERHAPS_PLANNED =          Ground(TIME,      "temporal",      0.2)
A_LITTLE_OFF =             Ground(TIME,      "temporal",      0.15)
ANOTHER_DURATION =         Ground(TIME,      "temporal",      0.5)

ANOTHER_OF_THEMSELVES =    Ground(SPEAKER,   "attribution",   0.8)
ANOTHER_DID_IT =           Ground(SPEAKER,   "attribution",   0.7)
ANOTHERS_WORDS =           Ground(SPEAKER,   "attribution",   0.7)   # where the question is what someone said
ANOTHER_OF_NEITHER =       Ground(SPEAKER,   "attribution",   0.5)
ANOTHER_OF_BOTH =          Ground(SPEAKER,   "attribution",   0.4)
ANOTHER_OF_THE_SUBJECT =   Ground(SPEAKER,   "attribution",   0.15)
ANOTHERS_ITEM =            Ground(SPEAKER,   "attribution",   0.4)
ANOTHERS_TURN_CITED =      Ground(SPEAKER,   "citation",      0.5)

ALL_FAIL =                 Ground(SYSTEMS,   None,            0.5)
ALL_AGREE =                Ground(SYSTEMS,   None,            0.25)  # this and the last mostly come together
BETTER_DO_WORSE =          Ground(SYSTEMS,   None,            0.25)
CALLED_WRONG =             Ground(LABELS,    None,            0.6)   # by one person
# fmt: on
