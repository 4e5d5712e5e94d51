"""Math-Verify, in a process of its own, which runs this file.

Its time-outs use signals, which work on the main thread alone, and no thread can be stopped in the middle of 9^9^9.
A process can be, from any thread. This one is a plain subprocess, since a pool's worker may not start a pool.
"""

import atexit
import faulthandler
import json
import logging
import os
import signal
import subprocess
import sys
import threading
from functools import cache, lru_cache

TIME_LIMIT = 5  # seconds for one comparison
_ORPHAN_LIMIT = 60

_one_at_a_time = threading.Lock()


@lru_cache(maxsize=4096)
def are_equal(gold: str, answer: str) -> bool:
    """Whether two LaTeX expressions are equal. Raises `TimeoutError` where that takes too long to tell."""
    with _one_at_a_time:
        worker = _worker(os.getpid())
        limit = threading.Timer(TIME_LIMIT, worker.kill)
        limit.start()
        try:
            return _ask(worker, gold, answer)
        except BaseException:
            _worker.cache_clear()
            _stop(worker)
            raise
        finally:
            limit.cancel()


@cache
def _worker(owner: int) -> subprocess.Popen[bytes]:
    """One for each `owner`: a forked process must not share its parent's."""
    worker = subprocess.Popen(
        [sys.executable, "-P", __file__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    )
    atexit.register(_stop, worker)
    _ask(worker, "x + 1", "1 + x")  # loading takes seconds, which no answer should be charged
    return worker


def _ask(worker: subprocess.Popen[bytes], gold: str, answer: str) -> bool:
    assert worker.stdin and worker.stdout
    worker.stdin.write(f"{json.dumps([gold, answer])}\n".encode())
    if not (reply := worker.stdout.readline()):
        raise TimeoutError
    return bool(json.loads(reply))


def _stop(worker: subprocess.Popen[bytes]) -> None:
    with worker:  # closes the pipes and waits
        worker.kill()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    from math_verify import LatexExtractionConfig, parse, verify

    logging.getLogger("math_verify").setLevel(logging.ERROR)  # it warns that its own time-outs are off
    for line in sys.stdin:
        # Should the parent be killed meanwhile, nothing else would end a long comparison.
        faulthandler.dump_traceback_later(_ORPHAN_LIMIT, exit=True)
        wanted, given = (
            parse(rf"$\boxed{{{text}}}$", [LatexExtractionConfig()], parsing_timeout=None) for text in json.loads(line)
        )
        print(json.dumps(bool(verify(wanted, given, float_rounding=15, timeout_seconds=None))), flush=True)
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    _serve()
