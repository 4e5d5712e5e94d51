"""Reading and writing a rubric: a built-in one, a YAML file or one section of it, or a prompt in a text file."""

from collections.abc import Callable
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError

from judgeaudit.errors import InputError
from judgeaudit.formats.files import read_text
from judgeaudit.formats.scales import NO_SCALE, Scale, StatedScale
from judgeaudit.formats.stored import RUBRIC_FORMAT
from judgeaudit.judges.rubric.prompts import ReplyKind, Rubric, Template, WorkedExample, category_key

Warn = Callable[[str], None]

MEMORIES = "memories"  # By this rubric, `diagnose` asks what a system recalled.
PAIRWISE = "pairwise"  # This one compares two answers.
VERIFIER = "verifier"  # This one checks the probes that a model writes.
_STRUCTURED = (".yaml", ".yml", ".json")
_PARTS = {
    **dict.fromkeys(["system", "system_prompt", "system_message"], "system"),
    **dict.fromkeys(["prompt", "user", "user_prompt", "user_message", "template", "prompt_template"], "prompt"),
    "guidance": "guidance",
    "examples": "examples",
}
_SETTINGS = ("format", "reply", "scale", "pass_mark", "categories", "unanswerable", "name", "description")


def built_in_rubrics() -> list[str]:
    """List the built-in rubrics that grade answers."""
    return sorted(_built_in().keys() - {MEMORIES, PAIRWISE, VERIFIER})


def _built_in() -> dict[str, Traversable]:
    rubrics = (file for file in files("judgeaudit.rubrics").iterdir() if file.name.endswith(".yaml"))
    return {file.name.removesuffix(".yaml"): file for file in rubrics}


def read_rubric(name: str, warn: Warn, scale: StatedScale = NO_SCALE) -> Rubric:
    """Read the rubric that `--rubric` names. A `scale` that is given takes the place of the rubric's own."""
    if file := _built_in().get(name.lower()):
        return _rubric(name.lower(), _parse(file.read_text("utf-8"), name), name, warn, scale)
    file_name, section = name.rsplit("#", 1) if "#" in name and not Path(name).is_file() else (name, "")
    path = Path(file_name).expanduser()
    if not path.is_file():
        raise InputError(f"There is no rubric {file_name!r}. Use {', '.join(built_in_rubrics())}, or a prompt's file.")
    text = read_text(path).replace("\r\n", "\n")
    content = _parse(text, file_name) if section or path.suffix.lower() in _STRUCTURED else text
    if section:
        return _rubric(f"{path.name}#{section}", _section(content, section, file_name), name, warn, scale)
    return _rubric(path.name, content, name, warn, scale)


def rubric_text(rubric: Rubric) -> str:
    """Write a rubric as the YAML that `read_rubric` reads."""
    import yaml

    class Dumper(yaml.SafeDumper):
        """Prompts are written line by line, so that they can be edited."""

    def as_block(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
        return dumper.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)

    def parts(template: Template) -> dict[str, Any]:
        examples = [example.model_dump(mode="json", exclude_defaults=True) for example in template.examples]
        system = {"system": template.system} if template.system or rubric.general.system else {}
        return system | {"prompt": template.prompt} | ({"examples": examples} if examples else {})

    Dumper.add_representer(str, as_block)
    fields = RUBRIC_FORMAT.stamped({"reply": rubric.reply, **parts(rubric.general)})
    if rubric.scale:
        fields |= rubric.scale.settings
    if rubric.categories:
        fields["categories"] = {name: parts(template) for name, template in rubric.categories.items()}
    if rubric.unanswerable:
        fields["unanswerable"] = parts(rubric.unanswerable)
    return yaml.dump(fields, Dumper=Dumper, sort_keys=False, allow_unicode=True, width=120)


def as_written(rubric: Rubric, name: str) -> Rubric:
    """Return the rubric as it will be read back from a file of this name."""
    return _rubric(name, _parse(rubric_text(rubric), name), name, lambda warning: None, NO_SCALE)


def _parse(text: str, where: str) -> Any:
    import yaml

    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{where} is not valid YAML: {' '.join(str(error).split())}") from None


def _section(content: Any, section: str, where: str) -> Any:
    for name in [section] if isinstance(content, dict) and section in content else section.split("."):
        if not isinstance(content, dict) or name not in content:
            found = ", ".join(map(str, content)) if isinstance(content, dict) else "none"
            raise InputError(f"{where} has no section {section!r}. The sections there: {found}.")
        content = content[name]
    return content


def _rubric(name: str, content: Any, where: str, warn: Warn, scale: StatedScale) -> Rubric:
    settings = content if isinstance(content, dict) else {}
    if isinstance(settings.get("format"), int):  # In a user's own file, `format` may mean something else.
        RUBRIC_FORMAT.check(settings["format"], where)
    reply, categories = settings.get("reply", "text"), settings.get("categories") or {}
    if reply not in get_args(ReplyKind):
        raise InputError(f"{where}: reply is one of {', '.join(get_args(ReplyKind))}, not {reply!r}.")
    if not isinstance(categories, dict):
        raise InputError(f"{where}: categories should give each category's name and its prompt.")
    general = _parts(content, where, warn)
    if "prompt" not in general:
        found = (
            f" If it is one of {', '.join(map(str, settings))}, name it as {where}{'.' if '#' in where else '#'}NAME."
        )
        raise InputError(f"{where} has no `prompt`.{found if settings else ''}")

    def template(own: Any, place: str) -> Template:
        parts = _parts(own, place, warn)
        # The general examples would teach the wrong replies to a prompt that asks something else.
        return _template(general | ({"examples": ()} if "prompt" in parts else {}) | parts, reply, place)

    unanswerable = settings.get("unanswerable")
    return Rubric(
        name,
        reply,
        template({}, where),
        template(unanswerable, f"{where}, unanswerable") if unanswerable else None,
        {category_key(str(key)): template(own, f"{where}, {key}") for key, own in categories.items()},
        _scale(settings, scale, where),
    )


def _scale(settings: dict[str, Any], flags: StatedScale, where: str) -> Scale | None:
    """Settle the scale. A rubric that fixes the form of its replies has none, whatever the flags say."""
    marks = settings.get("scale")
    if isinstance(marks, dict):
        marks = ",".join(f"{mark}={outcome}" for mark, outcome in marks.items())
        if any(isinstance(mark, bool) for mark in settings["scale"]):
            raise InputError(f"{where}: YAML reads yes and no as true and false. Put the scale's marks in quotes.")
    own = StatedScale(marks, settings.get("pass_mark"))
    if settings.get("reply", "text") != "text":
        if own.is_given:
            raise InputError(f"{where}: a scale is read from a reply in text. Leave out `reply: {settings['reply']}`.")
        return None
    stated = flags.over(own)
    if stated.scale is None and stated.is_given:
        raise InputError(f"{where} has a pass mark and no scale. Give both, as in --scale 1-5 --pass-mark 4.")
    return stated.read()


def _parts(content: Any, where: str, warn: Warn) -> dict[str, Any]:
    given = content if isinstance(content, dict) else {"prompt": content}
    parts = {_PARTS[name]: text for name, text in given.items() if name in _PARTS and text is not None}
    for name, text in parts.items():
        if name != "examples" and not isinstance(text, str):
            raise InputError(f"{where}: the {name} should be text. In YAML, write it under `{name}: |`.")
    if unused := [str(name) for name in given if name not in _PARTS and name not in _SETTINGS]:
        warn(f"{where} has settings that are not used: {', '.join(unused)}.")
    return parts


def _examples(given: object, where: str) -> tuple[WorkedExample, ...]:
    try:
        return TypeAdapter(tuple[WorkedExample, ...]).validate_python(given)
    except ValidationError:
        raise InputError(
            f"{where}: `examples` should be a list, each with a question, a gold, an answer and a reply. "
            "Put yes, no, dates and JSON in quotes."
        ) from None


def _template(parts: dict[str, Any], reply: ReplyKind, where: str) -> Template:
    prompt = parts["prompt"].replace("{guidance}", parts.get("guidance", "{guidance}"))
    template = Template.of(parts.get("system", ""), prompt, _examples(parts.get("examples", ()), where))
    if template.compares:
        return template
    found = {"answer" if slot == "fenced_answer" else slot for slot in template.slots}
    needed = ["answer", "facts"] if reply == "facts" else ["answer"]
    unknown = ", ".join(dict.fromkeys(template.unfilled(())))
    if missing := [field for field in needed if field not in found]:
        raise InputError(
            f"{where} has no placeholder for the {missing[0]}{f' (not known: {unknown})' if unknown else ''}. "
            f"Write {{{missing[0]}}} where it goes, or three bare {{}} for the question, the gold and the answer. "
            "A prompt for pairs has {answer_a} and {answer_b}."
        )
    return template
