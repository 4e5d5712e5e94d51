"""A rubric: the prompt for each kind of question, and how replies are asked for."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from judgeaudit.formats.scales import Scale
from judgeaudit.judges.rubric.template import Template
from judgeaudit.records import Question

ReplyKind = Literal["text", "verdict", "facts"]  # text asks for no structured output


@dataclass(frozen=True)
class Rubric:
    name: str
    reply: ReplyKind
    general: Template
    unanswerable: Template | None
    categories: dict[str, Template]  # by `category_key`
    scale: Scale | None = None  # how a reply is read, where not as right or wrong

    def template(self, question: Question) -> Template:
        if question.unanswerable and self.unanswerable:
            return self.unanswerable
        return self.categories.get(category_key(question.category), self.general)

    @cached_property
    def sha256(self) -> str:
        """Of what a model can be sent. The file's name, comments and layout do not count."""
        templates = [self.general, self.unanswerable, *(self.categories[name] for name in sorted(self.categories))]
        prompts = [template and [template.system, template.prompt] for template in templates]
        return hashlib.sha256(json.dumps([self.reply, sorted(self.categories), prompts]).encode()).hexdigest()


def category_key(name: str) -> str:
    """`Knowledge Update`, `knowledge_update` and `knowledge-update` are one category."""
    return re.sub(r"[\s_-]+", "", name.casefold())
