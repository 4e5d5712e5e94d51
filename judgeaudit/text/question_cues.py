"""Turns of phrase in a question that say how its answer is to be taken, wherever they stand."""

import re
from enum import Enum


class Cue(Enum):
    """Each pattern follows an example of a question that has it."""

    # "In what order did she visit them?"
    ORDER = r"\b(?:in (?:what|which|the) order|the order of|first, second|(?:earliest|first) to (?:latest|last))\b"
    # "What are the steps?"
    SEQUENCE = r"\b(?:order|sequence|chronological\w*|rank\w*|steps|respectively|earliest)\b"
    # "Which came first?"
    EARLIER = r"\b(?:first|earlier)\b"
    # "What does she love most about Lyon?"
    ACCOUNT = (
        r"\b(?:think|say|describe|advice|mean|symboli[sz]e|reaction|opinion|attitude|inspire[sd]?|motivate[sd]?)\b"
        r"|\b(?:like|love|enjoy|appreciate|admire|find \w+)(?: most)? about\b"
    )
    # "What did Ada tell Ben?"
    SPEECH = (
        r"\b(?:say|said|think|thought|feel|felt|describe|advi[cs]e|suggest|recommend|mention|tell|told|share|show"
        r"|believe|view|opinion|compare|offer|react|respon|discuss|talk)"
    )
    # "Name one of her hobbies."
    EXAMPLE = (
        r"\b(?:(?:one|some|any) of|examples?|at least|(?:name|give|list)(?: me)? (?:an?|one)"
        r"|(?:is|are) (?:an?|some\w*))\b"
    )
    # "What would Ada enjoy?"
    GUESS = r"\b(?:could|might|would|should|likely|probably|possibly|potentially|can you (?:suggest|recommend))\b"
    # "What kind of music?"
    SORT = r"\b(?:kinds?|types?|sorts?|genres?|styles?|category)\b"
    # "What is her dog called?"
    NAME = r"(?<=\W)(?:(?:nick)?name[sd]?|title[sd]?|called)\b"
    # "What was her maiden name?"
    SURNAME = r"\b(?:sur|last |maiden )name"
    # "Which country is she from?"
    REGION = r"\b(?:countr|state|nation|continent|where)"
    # "How much did I pay in all?"
    TOTAL = r"\b(?:total|combined|altogether|in all)\b"
    # "How much older is Ben?"
    ARITHMETIC = r"\b(?:average|difference|more|less|older|younger|percent|sav|increase|left)"
    # "How many hours do I spend on it a week?"
    TIME_SPENT = r"\b(?:spen[dt]|(?:a|per|each) (?:week|month|year))\b"
    # "How many days passed between the two?"
    SPAN = r"\b(?:how long|between|since|ago|before|after|until|apart|pass(?:ed)?|e?lapsed?|t(?:ake|ook)|last|been)\b"
    # "How many hens does she keep?"
    COUNT = r"\bhow (?:many|often)\b|\bnumber of\b"
    # "How many times did she go?"
    OCCASIONS = r"\bhow many times\b"
    # "Where does she live now?"
    PRESENT = r"\b(?:now|current|currently|latest|these days|at present|final|finally)\b"
    # "What was the original price?"
    FORMER = r"\b(?:previous|original|initial|former|before|at first|used to)"
    # "When was she planning to move?"
    PLAN = r"\b(?:plan(?:s|ned|ning)?\b|going to|intend|want|schedul)"
    # "What do Ada and Ben have in common?"
    JOINT = r"\b(?:both|in common|each other|together)\b"
    # "How many did I buy, and when?"
    SECOND_QUESTION = r"(?:\band|\?) (?:how|what|when|where|who|why|which)\b"

    def is_in(self, question: str) -> bool:
        return bool(re.search(self.value, question, re.IGNORECASE))
