"""The account of a run: what it used, why it stopped, and what the user should be told."""

from collections import Counter

from judgeaudit.llm.calls import Failure, Tokens, Usage
from judgeaudit.llm.prices import Tariff

_PICO = 10**12  # sums are whole numbers, so that the order of replies cannot change them

GO_ON = "Run the same command again to go on."


class Ledger:
    def __init__(self) -> None:
        self.cached = 0
        self.incomplete = False
        self.stopped: Failure | None = None  # once set, nothing more is sent to any model
        self._calls = self._input = self._output = self._picodollars = 0
        self._priced = True
        self._warnings: dict[str, None] = {}
        self._failures: dict[str, Counter[str]] = {}

    def bill(self, tokens: Tokens, tariff: Tariff | None) -> float:
        cost = tariff(tokens) if tariff else 0.0
        self._calls += 1
        self._input += tokens.input
        self._output += tokens.output
        self._picodollars += round(cost * _PICO)
        self._priced &= tariff is not None
        return cost

    def warn(self, sentence: str) -> None:
        self._warnings[sentence] = None

    def leave_undone(self, sentence: str) -> None:
        self.incomplete = True
        self.warn(sentence)

    def stop(self, reason: str, sentence: str) -> Failure:
        if self.stopped is None:
            self.stopped = Failure(reason)
            self.leave_undone(sentence)
        return self.stopped

    def fail(self, model: str, reason: str) -> Failure:
        self._failures.setdefault(model, Counter())[reason] += 1
        return Failure(reason)

    @property
    def usage(self) -> Usage:
        cost = self._picodollars / _PICO if self._priced else None
        return Usage(
            calls=self._calls, cached=self.cached, input_tokens=self._input, output_tokens=self._output, cost=cost
        )

    @property
    def warnings(self) -> list[str]:
        return [*self._warnings, *(_failed(model, reasons) for model, reasons in sorted(self._failures.items()))]


def _failed(model: str, reasons: Counter[str]) -> str:
    causes = Counter[str]()
    for reason, count in sorted(reasons.items()):
        causes[reason.partition(":")[0]] += count
    example = min(reason for reason in reasons if reason.startswith(causes.most_common(1)[0][0]))
    return f"{model} gave no usable reply to {reasons.total():,} of its calls. Most often: {example}."
