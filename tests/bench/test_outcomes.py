"""bench/outcomes.py counts rightly, and fails when it should."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import BINARY, ROOT, write_files

STEPS = "".join(f"step {step} | loss {3 - step / 100:.4f} | lr 2.7e-04 | 4.09 s/step\n" for step in range(40))
OUT_OF_MEMORY = """Traceback (most recent call last):
  File "train.py", line 9, in <module>
torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.
"""
# This stands in for gpuwhy, and gives the first line of the log as its report.
PARROT = '#!/bin/sh\nhead -n 1 "$4"\n'


def finding(cause, quote=None, severity="info"):
    return {"cause": cause, "confidence": "high", "severity": severity, "summary": "So", "evidence": [{"quote": quote}]}


def log(cause, quote=None, end="", others=(), formats=("job_log",)):
    """The parrot gives this log that verdict."""
    report = {"verdict": finding(cause, quote), "other_findings": others, "inputs": [{"formats": formats}]}
    return f"{json.dumps(report)}\n{STEPS}{end}"


def judge(files, *flags, program=None):
    with tempfile.TemporaryDirectory() as folder:
        write_files(folder, {"parrot": PARROT, **{f"logs/{name}": text for name, text in files.items()}})
        (Path(folder) / "parrot").chmod(0o755)
        command = [sys.executable, "-B", ROOT / "bench/outcomes.py", program or "parrot", "logs", *flags]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


class Outcomes(unittest.TestCase):
    def check(self, done, status, *lines):
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        for line in lines:
            self.assertIn(line, [said.strip() for said in done.stdout.splitlines()])

    def test_it_reads_the_reports_of_the_real_program(self):
        done = judge({"succeeded/a/1.log": STEPS, "died/b/2.log": STEPS + OUT_OF_MEMORY}, program=BINARY)
        self.check(done, 0, "2 logs from 2 sources", "cause named: 1 of 1 (100.0%)", "right: 2 of 2 (100.0%)")

    def test_a_successful_run_is_right_only_when_healthy(self):
        files = {
            "succeeded/a/1.log": log("healthy", others=[finding("memory_pressure")]),
            "succeeded/a/2.log": log("stopped", "^C"),
            "succeeded/b/3.log": log("inconclusive"),
            "succeeded/b/4.log": log("inconclusive", formats=[]),
        }
        done = judge(files, "--jobs", "2")
        counts = [f"{name}: 1 of 4 (25.0%)" for name in ("stopped", "inconclusive", "nothing understood", "right")]
        self.check(done, 0, *counts, "logs/succeeded/a/2.log", "stopped (high): So", "> ^C")
        self.assertNotIn("1.log", done.stdout)

    def test_one_false_alarm_in_a_hundred_fails(self):
        for alarm in (log("data_starvation"), log("healthy", others=[finding("nan_loss", severity="ticket")])):
            files = {"succeeded/a/alarm.log": alarm} | {f"succeeded/a/{n}.log": log("healthy") for n in range(99)}
            self.check(judge(files), 1, "false alarms: 1 of 100 (1.0%)", "right: 99 of 100 (99.0%)")
        self.check(judge(files | {"succeeded/a/more.log": log("healthy")}), 0)

    def test_a_run_that_died_with_an_error_is_never_healthy(self):
        for end in (OUT_OF_MEMORY, "KeyboardInterrupt\n", "Killed\n", "\x1b[31mERROR\x1b[0m no such shard\n"):
            with self.subTest(end=end):
                self.check(judge({"died/a/1.log": log("healthy", "step 39", end)}), 1, "right: 0 of 1 (0.0%)")

    def test_its_error_must_be_quoted(self):
        files = {"died/a/1.log": log("inconclusive", end="Killed"), "died/a/2.log": log("stopped", "Killed", "Killed")}
        self.check(judge(files), 0, "logs/died/a/1.log", "error quoted: 1 of 2 (50.0%)")

    def test_a_run_that_died_silently_is_not_judged(self):
        for end in ("", "test error: 0.13\n", OUT_OF_MEMORY + STEPS):
            with self.subTest(end=end):
                done = judge({"died/a/1.log": log("healthy", end=end)})
                self.check(done, 0, "died with no error in the log: 1 logs from 1 sources", "right: 0 of 0")

    def test_no_report_fails(self):
        self.check(judge({"died/a/1.log": STEPS}), 1, "no report: 1 of 1 (100.0%)")

    def test_a_folder_without_logs_is_refused(self):
        self.check(judge({"1.log": STEPS}), 2)


if __name__ == "__main__":
    unittest.main()
