"""The settings under which a model's replies were made, for a run's `setup`."""

from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

from judgeaudit.llm.calls import Reply, Request
from judgeaudit.llm.habits import ignores_temperature


class _Made(NamedTuple):
    served_by: str | None
    sdk: str
    omitted: tuple[str, ...]
    max_tokens: int | None
    reasoning_effort: str | None
    over_cap: bool


class Conditions:
    """Drawn from the replies themselves, so that a run from the cache says the same."""

    def __init__(self, spec: str, caps: Collection[str], wants_temperature: bool | None) -> None:
        self._spec = spec
        self._caps = caps
        self._wants_temperature = wants_temperature
        self._made: set[_Made] = set()
        self._cached = Counter[bool]()  # by whether they were sent a temperature

    def note(self, request: Request, reply: Reply, cached: bool) -> None:
        uncapped = self._caps and all(name in reply.omitted for name in self._caps)
        cap = None if uncapped else reply.max_tokens or request.max_tokens
        effort = None if "reasoning_effort" in reply.omitted else request.reasoning_effort
        over_cap = cap is not None and reply.tokens.output > cap
        self._made.add(_Made(reply.served_by, reply.sdk, reply.omitted, cap, effort, over_cap))
        self._cached["temperature" not in reply.omitted] += cached

    @property
    def setup(self) -> dict[str, Any]:
        made = self._made
        held = {"temperature" not in one.omitted and not ignores_temperature(self._spec) for one in made}
        outdated = {"replies": self._outdated, "temperature": _temperature(not self._wants_temperature)}
        return {
            "temperature": _one_or_all({_temperature(zero) for zero in held}),
            "max_tokens": _one_or_all({one.max_tokens for one in made}),
            "reasoning_effort": _one_or_all({one.reasoning_effort or "default" for one in made}),
            "not_taken": self._not_taken or None,
            "served_by": _one_or_all({one.served_by for one in made if one.served_by}),
            "sdk": _one_or_all({one.sdk for one in made}),
            **({"max_tokens_exceeded": True} if any(one.over_cap for one in made) else {}),
            **({"cached_under_other_settings": outdated} if self._outdated else {}),
        }

    @property
    def warnings(self) -> list[str]:
        warnings = []
        if self._outdated:
            then, now = ("no temperature", "0") if self._wants_temperature else ("a temperature of 0", "none")
            warnings.append(
                f"{self._outdated:,} cached replies of {self._spec} were asked for with {then}, and {now} is sent now. "
                "They are used as they are. To ask again, use --no-cache or another --cache."
            )
        if "reasoning_effort" in self._not_taken:
            warnings.append(f"{self._spec} refused the reasoning effort, and was asked without one.")
        if any(one.over_cap for one in self._made):
            warnings.append(f"{self._spec} wrote more tokens than its cap allowed, so --max-cost can be passed.")
        return warnings

    @property
    def _not_taken(self) -> list[str]:
        return sorted({name for one in self._made for name in one.omitted})

    @property
    def _outdated(self) -> int:
        return 0 if self._wants_temperature is None else self._cached[not self._wants_temperature]


def _temperature(zero: bool) -> int | str:
    return 0 if zero else "default"


def _one_or_all(values: Collection[object]) -> object:
    return sorted(values, key=str) if len(values) > 1 else next(iter(values), None)
