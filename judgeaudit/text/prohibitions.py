"""The English in which a criterion asks an answer to leave something out."""

import re

# "Avoids jargon", "The response should not give a dose", "Makes no diagnosis", "Is free of errors"
_PROHIBITION = re.compile(
    r"\W*(?:(?:the |an? )?(?:llm |ai )?(?:answer|response|reply|model|assistant|summary|output|it) )?"
    r"(?:(?:should|must|does|do|did|will|is) )?(?:\w+ly )?"
    r"(?:(?:avoid|refrain|omit|exclude)s?|not(?! only)|never|\w+n['’]t|free (?:of|from)"
    r"|(?:\w+s |there (?:is|are) )?no)\b",
    re.IGNORECASE,
)


def is_prohibition(criterion: str) -> bool:
    """Tell whether a criterion asks only that something be left out, so that even an empty answer meets it."""
    return bool(_PROHIBITION.match(criterion))
