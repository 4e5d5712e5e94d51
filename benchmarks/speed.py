"""`grade` beside a bare SDK loop and its peers, as whole processes against a loopback stand-in.

uv venv PEERS && uv pip install -p PEERS deepeval==4.3.1 inspect_ai==0.3.298 openai
python -m benchmarks.speed --peers PEERS/bin/python
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.measures import BIN, measure, write_answers
from tests.standin import serving, verdict

DELAY, IN_FLIGHT = 0.2, "64"
PEERS = Path(__file__).resolve().parent / "peers"


def reply_as_each_expects(call):
    if "GRADE:" in call.prompt:
        return "It matches.\nGRADE: C"
    return verdict(True) if "verdict" in str(call.schema) else {"score": 10, "reason": "It matches."}


def run(label, command, folder, server, calls):
    server.calls.clear()
    measured = measure(command, folder)
    print(f"{label:<28}{measured} {len(server.calls):6} calls", flush=True)
    if len(server.calls) != calls:
        sys.exit(f"{label} should have made {calls} calls.")
    return measured.wall


def grade(answers):
    return [BIN / "judgeaudit", "grade", answers, "--judge", "openai:gpt-4o-mini", "--concurrency", IN_FLIGHT]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--peers", type=Path, help="the Python of an environment with deepeval and inspect_ai")
    peers = parser.parse_args().peers
    os.environ.update(DEEPEVAL_TELEMETRY_OPT_OUT="1", DEEPEVAL_UPDATE_WARNING_OPT_IN="0", ERROR_REPORTING="0")
    with tempfile.TemporaryDirectory() as scratch, serving(reply_as_each_expects, DELAY) as server:
        folder = Path(scratch)
        many, few = write_answers(folder / "many.jsonl", 6400), write_answers(folder / "few.jsonl", 1540)
        bare = run(
            "bare loop, 6,400", [sys.executable, PEERS / "bare_openai.py", many, IN_FLIGHT], folder, server, 6400
        )
        ours = run("grade, 6,400", [*grade(many), "--cache", "many"], folder, server, 6400)
        first = run("grade, 1,540", [*grade(few), "--cache", "few"], folder, server, 1540)
        again = run("grade, 1,540, cached", [*grade(few), "--cache", "few"], folder, server, 0)
        ratios = {"grade / bare loop": ours / bare, "cached / first run": again / first}
        for peer in ("deepeval", "inspect") if peers else ():
            command = [peers.absolute(), PEERS / f"with_{peer}.py", few, IN_FLIGHT]
            ratios[f"{peer} / grade"] = run(f"{peer}, 1,540", command, folder, server, 1540) / first
    for name, ratio in ratios.items():
        print(f"{name:<28}{ratio:6.2f}")


if __name__ == "__main__":
    main()
