"""Judges gpuwhy on real logs whose outcome is known without a label, such as by the exit code of their run.

FOLDER holds succeeded/SOURCE/* and died/SOURCE/*, where a source is a repository or a site. Each log is diagnosed
alone. The exit status is 1 where 1% or more of the successful runs raise a false alarm, where a run that died with an
error in its log is called healthy, or where the program gives no report.
"""

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any

TAIL_LINES = 30
TIMEOUT_SECONDS = 120
FALSE_ALARM_LIMIT = 0.01
COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# A word that a fraction follows is the name of a metric, as in "test error: 0.13".
ERROR = re.compile(
    r"Traceback \(most recent call last\)|File \"[^\"]+\", line \d+|\w(Error|Exception|Interrupt)\b"
    r"|(?i:\b(error|exception|killed|interrupt(ed)?)\b)(?![\s:='\"]*-?\d*\.\d)"
)


class Group(Enum):
    SUCCEEDED = "succeeded"
    DIED_WITH_ERROR = "died with an error in the log"
    DIED_SILENTLY = "died with no error in the log"


class Answer(Enum):
    HEALTHY = "healthy"
    STOPPED = "stopped"
    INCONCLUSIVE = "inconclusive"
    NOT_UNDERSTOOD = "nothing understood"
    CAUSE = "cause named"
    NO_REPORT = "no report"


@dataclass(frozen=True)
class Trial:
    log: Path
    group: Group
    answer: Answer
    quoted: bool = False
    alarmed: bool = False
    said: str = ""

    @property
    def judged(self) -> bool:
        """A run that is killed from outside can leave a log like that of one that still runs, so no answer is wrong."""
        return self.group != Group.DIED_SILENTLY or self.answer == Answer.NO_REPORT

    @property
    def right(self) -> bool:
        if self.group == Group.SUCCEEDED:
            return self.answer == Answer.HEALTHY and not self.alarmed
        return self.answer != Answer.HEALTHY and self.quoted


def ends_in_error(log: Path) -> bool:
    """This test shares nothing with gpuwhy, so that gpuwhy does not choose the logs on which it is judged."""
    tail = log.read_bytes().rstrip().rsplit(b"\n", TAIL_LINES)[-TAIL_LINES:]
    return any(ERROR.search(COLOUR.sub("", line.decode(errors="replace"))) for line in tail)


def first_quote(finding: dict[str, Any]) -> str:
    return next((str(piece["quote"]) for piece in finding["evidence"] if piece.get("quote")), "")


def describe(finding: dict[str, Any]) -> str:
    quote = first_quote(finding)
    return f"{finding['cause']} ({finding['confidence']}): {finding['summary']}" + (f"\n    > {quote}" if quote else "")


def answer_of(report: dict[str, Any]) -> Answer:
    cause = report["verdict"]["cause"]
    if cause == "inconclusive" and not any(source["formats"] for source in report["inputs"]):
        return Answer.NOT_UNDERSTOOD
    return Answer(cause) if cause in ("healthy", "stopped", "inconclusive") else Answer.CAUSE


def try_log(program: Path, folder: Path, log: Path) -> Trial:
    group = Group.SUCCEEDED
    if log.parts[0] == "died":
        group = Group.DIED_WITH_ERROR if ends_in_error(folder / log) else Group.DIED_SILENTLY
    command = [str(program), "diagnose", "--format", "json", str((folder / log).absolute())]
    try:
        done = subprocess.run(command, capture_output=True, check=True, timeout=TIMEOUT_SECONDS)
        report = json.loads(done.stdout)
    except (subprocess.SubprocessError, ValueError) as error:
        return Trial(log, group, Answer.NO_REPORT, said=f"no report: {error}")
    verdict, answer = report["verdict"], answer_of(report)
    others = [finding for finding in report["other_findings"] if finding["severity"] != "info"]
    said = "\n    and ".join(map(describe, [verdict, *others[:1]]))
    return Trial(log, group, answer, bool(first_quote(verdict)), answer == Answer.CAUSE or bool(others), said)


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.1%})" if whole else "0 of 0"


def size(trials: list[Trial]) -> str:
    return f"{len(trials)} logs from {len({trial.log.parts[1] for trial in trials})} sources"


def print_totals(trials: list[Trial]) -> None:
    print(size(trials))
    for group in Group:
        members = [trial for trial in trials if trial.group == group]
        answers = Counter(trial.answer for trial in members)
        counts = {answer.value: answers[answer] for answer in Answer if answers[answer] or answer != Answer.NO_REPORT}
        if group == Group.SUCCEEDED:
            del counts[Answer.CAUSE.value]
            counts["false alarms"] = sum(trial.alarmed for trial in members)
        elif group == Group.DIED_WITH_ERROR:
            counts["error quoted"] = sum(trial.right for trial in members)
        print(f"{group.value}: {size(members)}")
        for name, count in counts.items():
            print(f"  {name}: {share(count, len(members))}")
    judged = [trial for trial in trials if trial.judged]
    print(f"right: {share(sum(trial.right for trial in judged), len(judged))}")


def passes(trials: list[Trial]) -> bool:
    alarms = [trial.alarmed for trial in trials if trial.group == Group.SUCCEEDED]
    return not (
        (alarms and sum(alarms) / len(alarms) >= FALSE_ALARM_LIMIT)
        or any(trial.group == Group.DIED_WITH_ERROR and trial.answer == Answer.HEALTHY for trial in trials)
        or any(trial.answer == Answer.NO_REPORT for trial in trials)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", metavar="PROGRAM", type=Path, help="the gpuwhy to judge")
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="the logs")
    parser.add_argument("--jobs", type=int, default=1, help="how many logs to diagnose at once (1)")
    arguments = parser.parse_args()
    program, folder = arguments.program.resolve(), arguments.folder
    found = (path for outcome in ("succeeded", "died") for path in sorted(folder.glob(f"{outcome}/*/*")))
    logs = [path.relative_to(folder) for path in found if path.is_file()]
    if not program.is_file():
        parser.error(f"there is no program at {program}")
    if not logs:
        parser.error(f"{folder} has no logs in succeeded/SOURCE/ or died/SOURCE/")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    trials = []
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for trial in pool.map(partial(try_log, program, folder), logs):
            trials.append(trial)
            if trial.judged and not trial.right:
                print(f"{folder / trial.log}\n    {trial.said}", flush=True)
    print_totals(trials)
    sys.exit(0 if passes(trials) else 1)


if __name__ == "__main__":
    main()
