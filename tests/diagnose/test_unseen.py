"""Errors that no signature knows, put into every case by seeded draws."""

import json
import random
import re
import tempfile
from pathlib import Path

import yaml
from harness import CASES, ROOT, THIN, VerdictTest, diagnose, findings_of, load_case, thinned

THINGS = ["ledger", "shard index", "spool", "manifest", "token bucket", "work queue", "lease", "mesh planner"]
# These say by their words that something failed. A logger's level is enough for the others.
WORDED = [
    "could not open the {}",
    "the {} is corrupt, giving up",
    "failed to rebuild the {}",
    "{} rejected the handshake",
    "unable to reach the {} after 5 tries",
    "lost the {}; aborting",
]
UNWORDED = ["the {} has 3 owners", "no quorum for the {}", "{} is in state Q"]
LOGGERS = [
    "{time},123 - trainer - ERROR - {text}",
    "{time},123 - trainer - CRITICAL - {text}",
    "ERROR:root:{text}",
    "{time}.123 | ERROR    | engine.core:run:88 - {text}",
    "[{time},123] [ERROR] [engine.py:88:run] {text}",
    "E{short}.123456 4100 planner.cc:88] {text}",
    "F{short}.123456 4100 planner.cc:88] {text}",
    "[rank0]:[E{short}.123456 Planner.cpp:88] {text}",
    "[{time}.123] [planner] [critical] {text}",
    'time="{time}" level=error msg="{text}"',
    '{{"level":"fatal","msg":"{text}"}}',
    "[ERROR|planner.py:88] {time},123 >> {text}",
    "FATAL: {text}",
    "planner: error: {text}",
    "panic: {text}",
    "thread 'main' panicked at '{text}', src/main.rs:88:5",
    "terminate called after throwing an instance of 'mesh::Fault'\n  what():  {text}",
    'Exception in thread "main" org.mesh.PlanException: {text}\n\tat org.mesh.Plan.run(Plan.java:88)',
    'Traceback (most recent call last):\n  File "/w/plan.py", line 88, in run\n    go()\nmesh.errors.fault: {text}',
]
PLAIN = ["{text}", "{time} INFO {text}", "planner: {text}"]
CLOCK = re.compile(r"(20\d\d-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)")
NO_FAILURE = {"healthy", "stopped"}
NO_ERROR_LINE = {"nan-silent-grad-norm"}  # Its job works on, and only a number in its progress is wrong.


def invent(rng, log, styles, at=None):
    """An error in some logger's style, at the log's time at that place or at its end, and the words that must be quoted."""
    style = rng.choice(styles)
    text = rng.choice(WORDED if style in PLAIN else WORDED + UNWORDED).format(rng.choice(THINGS))
    day, clock = (CLOCK.findall(log[:at]) or CLOCK.findall(log)[:1] or [("2026-03-04", "03:12:41")])[-1]
    return style.format(time=f"{day} {clock}", short=f"{day[5:7]}{day[8:]} {clock}", text=text) + "\n", text


def quotes_of(findings):
    return [proof["quote"] or "" for finding in findings for proof in finding["evidence"]]


def logs_of(report):
    return [entry["file"].removeprefix("input/") for entry in report["inputs"] if "job_log" in entry["formats"]]


def signatures():
    for path in sorted((ROOT / "catalog" / "signatures").glob("*.yaml")):
        file = yaml.safe_load(path.read_text())
        yield from ({**file.get("defaults", {}), **entry} for entry in file["signatures"])


class Unseen(VerdictTest):
    def each_case(self, turn):
        for case in thinned(CASES, turn):
            files, expect = load_case(case)
            yield self.subTest(case.name), files, {"name": case.name, **expect}, random.Random(f"{case.name} {turn}")

    def test_an_invented_error_at_the_end_is_quoted_and_never_healthy(self):
        tried = 0
        for subtest, files, _, rng in self.each_case(0):
            with subtest:
                before = diagnose(files)
                # A case with no job's log gets one beside it.
                name = (logs_of(before) or ["job.log"])[-1]
                log = files.get(name, b"step 1 | loss 2.5\nstep 2 | loss 2.4\n").rstrip(b"\n") + b"\n"
                # Beside a failure that is known, mere words add nothing.
                styles = LOGGERS + PLAIN * 2 if before["verdict"]["cause"] == "healthy" else LOGGERS
                for _ in range(3):
                    line, text = invent(rng, log.decode(errors="replace"), styles)
                    report = diagnose({**files, name: log + line.encode()})
                    self.assertNotEqual(report["verdict"]["cause"], "healthy", line)
                    unexplained = (before["verdict"]["cause"], report["verdict"]["cause"]) == (
                        "healthy",
                        "inconclusive",
                    )
                    must_quote = [report["verdict"]] if unexplained else findings_of(report)
                    self.assertTrue(any(text in quote for quote in quotes_of(must_quote)), line)
                    tried += 1
        self.assertGreater(tried, 300 // THIN)

    def test_an_invented_error_before_further_progress_changes_nothing(self):
        tried = 0
        for subtest, files, expect, rng in self.each_case(1):
            with subtest:
                before = diagnose(files)
                for name in logs_of(before)[:1]:
                    log = files[name].decode(errors="surrogateescape")
                    steps = [found.start() for found in re.finditer(r"(?m)^.*\bloss\W+\d+\.\d", log)]
                    if len(steps) < 6:
                        continue
                    at = rng.choice(steps[:-5])
                    line, _ = invent(rng, log, LOGGERS + PLAIN, at)
                    changed = (log[:at] + line.replace("[rank0]:", "") + log[at:]).encode(errors="surrogateescape")
                    report = diagnose({**files, name: changed})
                    for key in ("cause", "owner", "node", "rank"):
                        self.assertEqual(report["verdict"][key], before["verdict"][key], line)
                    self.assert_expected(report, expect)
                    tried += 1
        self.assertGreater(tried, 15 // THIN)

    def test_without_the_signatures_of_its_cause_the_same_line_is_still_quoted(self):
        known = [entry for entry in signatures() if "anchors" in entry and entry.get("about", "job") == "job"]
        tried = 0
        for subtest, files, expect, _ in self.each_case(2):
            with subtest, tempfile.TemporaryDirectory() as folder:
                before = diagnose(files)
                verdict = before["verdict"]
                ids = [entry["id"] for entry in known if entry.get("cause") == verdict["cause"]]
                lines = {
                    (proof["file"], proof["line"])
                    for proof in verdict["evidence"]
                    if proof["file"].removeprefix("input/") in logs_of(before)
                }
                if verdict["cause"] in NO_FAILURE or expect["name"] in NO_ERROR_LINE or not ids or not lines:
                    continue
                rules = Path(folder) / "rules.yaml"
                rules.write_text(json.dumps({"version": 1, "signatures": [{"id": id, "unless": "."} for id in ids]}))
                report = diagnose(files, "--rules", rules)
                self.assertNotEqual(report["verdict"]["cause"], "healthy")
                still = {(proof["file"], proof["line"]) for found in findings_of(report) for proof in found["evidence"]}
                self.assertTrue(lines & still, quotes_of([verdict]))
                tried += 1
        self.assertGreater(tried, 40 // THIN)
