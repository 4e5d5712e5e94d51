"""Math-Verify, in a process of its own.

Its time-outs use signals, which work on the main thread alone, and no thread can be stopped in the middle of 9^9^9.
A process can be, from any thread.
"""

import logging
import threading
from functools import cache, lru_cache
from typing import Any

TIME_LIMIT = 5  # seconds for one comparison

_one_at_a_time = threading.Lock()


@lru_cache(maxsize=4096)
def are_equal(gold: str, answer: str) -> bool:
    """Whether two LaTeX expressions are equal. Raises `TimeoutError` where that takes too long to tell."""
    with _one_at_a_time:
        worker = _worker()
        try:
            return bool(worker.submit(_verify, gold, answer).result(TIME_LIMIT))
        except BaseException:
            _worker.cache_clear()
            worker.shutdown(wait=False, kill_workers=True)
            raise


@cache
def _worker() -> Any:
    from loky import ProcessPoolExecutor

    worker = ProcessPoolExecutor(max_workers=1)
    worker.submit(_verify, "x + 1", "1 + x").result()  # loading takes seconds, which no answer should be charged
    return worker


def _verify(gold: str, answer: str) -> bool:
    from math_verify import LatexExtractionConfig, parse, verify

    logging.getLogger("math_verify").setLevel(logging.ERROR)  # it warns that its own time-outs are off
    wanted, given = (
        parse(rf"$\boxed{{{text}}}$", [LatexExtractionConfig()], parsing_timeout=None) for text in (gold, answer)
    )
    return bool(verify(wanted, given, float_rounding=15, timeout_seconds=None))
