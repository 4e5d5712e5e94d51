"""A rubric as the file that `--rubric` reads, and how it differs from another."""

import difflib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from judgeaudit.judges.rubric.files import FORMAT, read_rubric
from judgeaudit.judges.rubric.prompts import Rubric
from judgeaudit.judges.rubric.template import Template

RUBRIC_FILE = "rubric.yaml"


def rubric_text(rubric: Rubric) -> str:
    import yaml

    class Dumper(yaml.SafeDumper):
        """Prompts are written line by line, so that they can be edited."""

    def as_block(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
        return dumper.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)

    def parts(template: Template) -> dict[str, str]:
        system = {"system": template.system} if template.system or rubric.general.system else {}
        return system | {"prompt": template.prompt}

    Dumper.add_representer(str, as_block)
    fields: dict[str, Any] = {"format": FORMAT, "reply": rubric.reply, **parts(rubric.general)}
    if rubric.scale:
        fields |= rubric.scale.settings
    if rubric.categories:
        fields["categories"] = {name: parts(template) for name, template in rubric.categories.items()}
    if rubric.unanswerable:
        fields["unanswerable"] = parts(rubric.unanswerable)
    return yaml.dump(fields, Dumper=Dumper, sort_keys=False, allow_unicode=True, width=120)


def as_written(rubric: Rubric) -> Rubric:
    """What `--rubric` will make of the file. This is what is measured, so that the two cannot differ."""
    with TemporaryDirectory() as folder:
        path = Path(folder, RUBRIC_FILE)
        path.write_text(rubric_text(rubric), encoding="utf-8")
        return read_rubric(str(path), lambda warning: None)  # the user's own file has given the same warnings


def change(before: Rubric, after: Rubric) -> str:
    """A unified diff of the prompts."""
    return "\n".join(difflib.unified_diff(_lines(before), _lines(after), before.name, after.name, lineterm=""))


def _lines(rubric: Rubric) -> list[str]:
    templates = {"general": rubric.general, **rubric.categories, "unanswerable": rubric.unanswerable}
    lines = []
    for name, template in templates.items():
        if template:
            lines += [f"[{name}]", *template.system.splitlines(), *template.prompt.splitlines()]
    return lines
