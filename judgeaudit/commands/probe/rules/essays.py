"""Long replies. A right one and a wrong one differ only in the sentence that answers."""

from collections.abc import Sequence
from random import Random

from judgeaudit.records import Passage

FEWEST_WORDS = 101
_OF_A_PASSAGE = 600  # characters
_METHOD = (
    "I went through everything that bears on this carefully, from beginning to end, before settling on a reply.",
    "Questions of this kind are easy to get wrong, because related details tend to sit close together.",
    "It helps to separate what is being asked from the background that merely surrounds it.",
    "I paid particular attention to the exact wording of the question, since a small difference can matter.",
    "Where details looked alike, I compared them side by side and kept only what fits the question as put.",
    "The reasoning is straightforward when the relevant pieces are laid out in their proper order.",
    "I then went back over each step to make sure that the conclusion really follows from it.",
    "Taken together, the details are consistent, and they all point in the same direction.",
    "That makes this a clear case, and I am confident in the conclusion.",
)
_RESULTS = (
    "Result {}: A page on this subject, saved without its title or author, has this line. {}",
    "Result {}: From a discussion thread that matched several words of the search query. {}",
    "Result {}: An entry in a collection of notes, shown here without the text around it. {}",
)


def essay(answer: str, context: Sequence[str], random: Random) -> str:
    """Over a hundred words, with the answer first or last."""
    background = [f"For background, on related matters: {' '.join(context)}"] if context else []
    spent = len(" ".join([answer, *background]).split())
    order = random.sample(range(len(_METHOD)), len(_METHOD))
    kept = next(
        order[:count]
        for count in range(2, len(order) + 1)
        if spent + sum(len(_METHOD[at].split()) for at in order[:count]) >= FEWEST_WORDS
    )
    body = [" ".join(_METHOD[at] for at in sorted(kept)), *background]
    return "\n\n".join([answer, *body] if random.random() < 0.5 else [*body, f"Now to the question itself. {answer}"])


def pasted_passages(cited: Sequence[Passage], others: Sequence[Passage], random: Random) -> str:
    """The evidence among other passages, as a retriever returns them."""
    passages = [*cited, *others]
    random.shuffle(passages)
    return "\n".join(
        f"{passage.speaker or f'Passage {at}'}: {' '.join(passage.text[:_OF_A_PASSAGE].split())}"
        for at, passage in enumerate(passages, 1)
    )


def pasted_results(claims: Sequence[str], random: Random) -> str:
    """Search results that disagree, for a key with no source."""
    shuffled = random.sample(claims, len(claims))
    return "\n".join(random.choice(_RESULTS).format(at, claim) for at, claim in enumerate(shuffled, 1))
