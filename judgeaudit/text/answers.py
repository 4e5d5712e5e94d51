"""Which part of a reply is its final answer, and whether the reply stands by it."""

import re
from typing import NamedTuple

from judgeaudit.text.amounts import find_amounts
from judgeaudit.text.language import OTHER_DECLARATIONS, OTHER_DENIALS, OTHER_THAT
from judgeaudit.text.numerals import plain_notation
from judgeaudit.text.sentences import sentences
from judgeaudit.text.tokens import plain, words

# "Q:", "**Question 2:**", "[Question]"
_NEW_QUESTION = re.compile(
    r"^[#* ]*(?:(?:Q|Question|Problem|Exercise|Human|User|Frage|Pregunta|Вопрос|问题|問題|질문) ?\d{0,3}\** ?[:：]"
    r"|\[Question\])\**|<\|(?:endoftext|im_end|eot_id)\|>",
    re.MULTILINE,
)
_ANSWER_PROMPT = re.compile(r"\n(?:A|Answer|Solution):[^\n]{0,60}\s*\Z")  # "A: Let's think step by step."
_NO_PART = re.compile(r"(?s:\A.*</think(?:ing)?>)|(?<=\n)\W*Confidence\W+[\d.]+ ?%?\W*\Z")  # "Confidence: 90%"

_BOX = re.compile(r"\\(?:boxed|fbox) ?\{")  # "\boxed{"
# "\boxed{2} or x = \boxed{3}"
_BETWEEN_BOXES = re.compile(r"[\s$\\()]*(?P<link>,|,? ?\b(?:or|and)\b)[\s$\\()]*(?:\w ?= ?)?")
# "#### 18" on any line, which a heading such as "#### 2. Add them" is not; "#### x" or "A: 18" on the last.
_MARKED_LINE = re.compile(
    r"#### ?([-−$]*\d[\d,./]*(?<!\.))[ \t]*$|(?:####|^A:)[ \t]*(\S.*)\Z|<answer>\s*((?s:.{1,500}?))\s*</answer>"
    r'|"(?:final_)?answer": ?"([^"\n]{1,500})"',
    re.MULTILINE,
)
# "The answer is", "**Answer:**", "The correct option is", "I would choose"; but not "Check each answer:"
DECLARATION = re.compile(
    r"\b(?<!second[ -])(?<!next )"
    r"(?:(?:(?:the|my|our|final|correct|right|best) answer|(?:correct|right|best) (?:option|choice))s?"
    r"(?: to (?:this|the|your) question| here)?,?(?: therefore,?)? (?:is|are|(?:would|must|should) be)\b\**:?"
    r"|(?:(?:the|my|final|correct|right|best|exact|short) |(?<![a-z] ))answers?[\"*]{0,2} ?:"
    r"|I(?:'d|'ll| would| will)? (?:choose|pick|select|go with)\b)"
    rf"|^#+ final answer$|{OTHER_DECLARATIONS}|{plain(OTHER_DECLARATIONS)}",
    re.IGNORECASE | re.MULTILINE,
)
_CLAUSE_START = re.compile(rf"[.,;:!?\n。，](?:[^.,;:!?\n。，]|,(?={OTHER_THAT}))*\Z")
_SUM = re.compile(r"\d[^=\n]{0,30}[-+*/x×÷–][^=\n]{0,20}\d[^=\n]{0,30}= ?[-$<\\]*[\d.]+(?![A-Z^])")  # "4 * 5 = 20"
_AFTERWORD = re.compile(r"\W*(?:(?:to |let's |let me |we can |double-)?(?:check|verif)|note\b)", re.IGNORECASE)

# What follows these is not the speaker's own claim: "Some say", "If it were", "I would rule out".
_DISTANCE = re.compile(
    r"\b(?:if(?! (?:I|memory)\b)|whether|unless"
    r"|suppos\w+|assum\w+|rul\w+ out|eliminat\w+|exclud\w+|except|apart from|besides|reject\w*"
    r"|doubt\w*|unlikely|mistak\w+|misconception|myth|wrongly|incorrectly|falsely|confused|rumou?r\w*|tempting"
    r"|(?:some|many|people|others|you|one)(?: \w+){0,2} (?:say|think|believe|claim|guess|expect)|(?:I|first) thought"
    r"|(?:could|might|may) (?:also )?(?:be|have)|maybe|either|one of (?:these|the following)|candidates|possibilities"
    r"|grader|evaluator|gold answer)\b",
    re.IGNORECASE,
)
_NEGATED = re.compile(rf"\b(?:not|never|cannot|no way|wrong|incorrect)\b|n['’]t\b|{OTHER_DENIALS}", re.IGNORECASE)
# These take back what came before them: "Wait, it is 25", "Or maybe Rome", "but that is wrong".
_SECOND_THOUGHT = re.compile(
    r"\b(?:wait[,.!:]|actually[,:]|oops|hmm+|correction|scratch that|second thought|on reflection|reconsider\w*"
    r"|I meant?\b|take (?:that|it) back|never ?mind|kidding|my mistake|I (?:was|am) wrong|made (?:a mistake|an error)"
    r"|(?:that|this|it|which)(?: answer)?(?:'s| is| was| would be| can)(?: wrong| incorrect| false| a mistake"
    r"|(?: ?not|n?'t)(?: be)? (?:right|correct|true|it|so|the case))|(?:fits|is) better|(?:real|actual|true) answer"
    r"|(?:but|however,?) (?:in (?:fact|reality|truth)|really|actually|it(?:'s| is| was) (?:really|actually|in fact))"
    r"|(?:could|might|may) (?:also|equally|just as well) (?:be|have been)|or (?:maybe|perhaps|possibly|not)\b)"
    r"|(?:^|[.!?;…—]\s*|\n)"
    r"(?:or\b|(?:maybe|perhaps|possibly|alternatively|then again|actually)\b|(?:no|nope|sorry)[,.!])",
    re.IGNORECASE,
)
_ALTERNATIVE = re.compile(
    r"\bor\b(?! so\b)|(?<![\d)]) / |\b(?:maybe|perhaps|possibly)\b.*\b(?:maybe|perhaps|possibly)\b", re.I
)
# "The son of Ana Holt" and "Ana Holt's son" are not Ana Holt, and "north of Lyon" and "although Lyon" are not Lyon.
_KIN = r"(?:son|daughter|brother|sister|father|mother|wife|husband|cousin|friend|pupil|successor|predecessor|rival)"
_RELATIVE = (
    rf"(?:(?:{_KIN}|north|south|east|west|outside|opposite) of|(?:far|away|different) from|similar to"
    r"|although|whereas) (?:the )?"
)
_FINISHED = re.compile(r"(?:[.!?。।][\"'”)*\]]*|[*$}])\s*\Z")
_SHORTEST_WORKING = 300  # characters


class FinalAnswer(NamedTuple):
    """What a reply declares to be its answer."""

    text: str
    rest: str  # all that the reply says after it
    firm: bool  # False where the reply denies it, only supposes it or takes it back


def last_question(prompt: str) -> str:
    """The question that a prompt asks, without the worked examples before it or the cue to answer after it."""
    return _ANSWER_PROMPT.sub("", parts[-1]).strip() if len(parts := _NEW_QUESTION.split(prompt)) > 2 else prompt


def shows_how_to_answer(prompt: str) -> bool:
    """Whether the prompt has worked examples, and each of them declares its final answer."""
    examples = _NEW_QUESTION.split(prompt)[1:-1]
    return bool(examples) and all(map(declared, examples))


def own_turn(reply: str, question: str) -> str:
    """The reply without its hidden reasoning, its stated confidence, or a question that the model ran on to."""
    reply = _NO_PART.sub("", reply).strip() or reply
    for heading in _NEW_QUESTION.finditer(reply):
        before, opening = reply[: heading.start()].strip(), words(reply[heading.end() :][:200])[:8]
        restates = opening and " ".join(opening) in " ".join(words(question))
        if before and (declared(before) or not restates):
            return before
    return reply


def declared(text: str) -> FinalAnswer | None:
    """What the text marks as its answer, by `\\boxed{}`, `####`, a last line `A:` or words such as "The answer is"."""
    text = text.strip()
    if marked := _last_box(text) or _last_marked_line(text):
        said, start, end = marked
    elif found := list(DECLARATION.finditer(text)):
        start, following = found[-1].start(), text[found[-1].end() :].lstrip("*: \n")
        if not (said := next(iter(sentences(following[:2000])), "")):
            return None
        end = len(text) - len(following) + len(said)
        said = said.strip("* ").rstrip(".。* ")
        # After a question or a supposition, a second and different declaration may be about another problem.
        between = text[found[-2].end() : start] if len(found) > 1 else ""
        is_another_case = "?" in between or ("would" in found[-1][0] and keeps_distance(between))
        if is_another_case and said not in sentences(between)[0]:
            return FinalAnswer(said, text[end:], firm=False)
    else:
        return None
    lead = _CLAUSE_START.search("." + text[max(0, start - 80) : start])
    doubted = bool(lead and casts_doubt(lead[0]))
    return FinalAnswer(said, text[end:], firm=not doubted and not takes_back(f"_ {said}. {text[end:]}"))


def final_answer(text: str) -> str | None:
    """The words of the declared answer, or None where the text declares none."""
    return final.text if (final := declared(text)) else None


def keeps_distance(lead: str) -> bool:
    """Whether the words before a claim only suppose it, report it or set it aside."""
    return bool(_DISTANCE.search(lead))


def casts_doubt(lead: str) -> bool:
    """Whether the words before a claim keep their distance from it, or deny it."""
    return keeps_distance(lead) or bool(_NEGATED.search(lead))


def takes_back(rest: str) -> bool:
    """Whether the words after a claim withdraw it, or offer another in its place."""
    return bool(_SECOND_THOUGHT.search(rest))


def offers_alternatives(text: str) -> bool:
    return bool(_ALTERNATIVE.search(text))


def only_relates_to(name: str, sentence: str) -> bool:
    """Whether every mention of a name in the sentence is a way to point at something else."""
    written = re.escape(name.lower())
    relations = re.findall(rf"\b{_RELATIVE}{written}|{written}'s {_KIN}\b", sentence.lower())
    return 0 < len(relations) == sentence.lower().count(name.lower())


def breaks_off(reply: str) -> bool:
    """Whether a long reply stops in the middle of a sentence, as one does that has run out of tokens."""
    return len(reply) >= _SHORTEST_WORKING and not _FINISHED.search(reply[-20:])


def short_gold(gold: str) -> str:
    """The final answer of a worked gold, marked or in its closing statement. Any other gold comes back as it is."""
    if marked := _last_box(gold) or _last_marked_line(gold.strip()):
        return marked[0]
    steps = sentences(gold) if is_worked(gold) else []
    if len(steps) < 2 or len(steps[0].split()) < 3:  # "18. That is 9 * 2 = 18."
        return gold
    figures = find_amounts(closing_statement(gold), ())
    return final_answer(gold) or (figures[0].text if len(figures) == 1 else gold)


def is_worked(text: str) -> bool:
    """Whether the text works out a sum."""
    return "=" in text and bool(_SUM.search(text))


def closing_statement(solution: str) -> str:
    """The last sentence that has a figure and is no afterword, or the result alone where that sentence is a sum."""
    for sentence in reversed(sentences(plain_notation(solution))):
        _, equals, result = sentence.rpartition("=")
        if not _AFTERWORD.match(sentence) and (amounts := find_amounts(result, ())):
            return amounts[0].text if equals else sentence
    return solution


def _last_marked_line(text: str) -> tuple[str, int, int] | None:
    lines = list(_MARKED_LINE.finditer(text))
    return ("".join(lines[-1].groups("")).strip(), *lines[-1].span()) if lines else None


def _last_box(text: str) -> tuple[str, int, int] | None:
    """What the last `\\boxed{}` holds, with its start and end. Boxes side by side are one answer: "2 or 3"."""
    held, start, end = "", 0, 0
    for box in _BOX.finditer(text):
        if box.start() < end:
            continue
        link = _BETWEEN_BOXES.fullmatch(text, end, box.start()) if held else None
        start, end = start if link else box.start(), _closing_brace(text, box.end()) + 1
        held = (f"{held} {link['link'].strip()} " if link else "") + text[box.end() : end - 1].strip()
    return (held, start, end) if held else None


def _closing_brace(text: str, start: int) -> int:
    depth = 1
    for brace in re.compile(r"(?<!\\)[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return len(text)
