"""Runs the real program, and judges its reports. GPUWHY names the program; ctest sets it."""

import json
import os
import re
import subprocess
import tempfile
import textwrap
import unittest
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("GPUWHY", ROOT / "build" / "gpuwhy")).resolve()
CASES = sorted(path.parent for path in (ROOT / "tests" / "cases").rglob("expect.json"))
THIN = int(os.environ.get("GPUWHY_THIN", "1"))
DISRUPTIVE = {"drain_node", "reset_gpu", "reboot_node", "replace_gpu"}
COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def run(*arguments, cwd=None, stdin=b"", env=None):
    return subprocess.run(
        [BINARY, *map(str, arguments)], cwd=cwd, input=stdin, env=env, capture_output=True, timeout=300, check=False
    )


def write_files(folder, files):
    """Text is dedented; bytes are written as they are."""
    for name, content in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())


def run_on(files, *flags, command="diagnose"):
    """Runs the command on a folder `input` that holds these files."""
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder) / "input", files)
        return run(command, *flags, "input", cwd=folder)


def diagnose(files, *flags):
    done = run_on(files, "--format", "json", *flags)
    if done.returncode != 0:
        raise AssertionError(f"exit {done.returncode}: {done.stderr.decode(errors='replace')}")
    return json.loads(done.stdout)


def files_of(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}


def thinned(items, turn=0):
    """All of them, or with GPUWHY_THIN=N one in N. N turns in a row leave none out."""
    return list(items)[turn % THIN :: THIN]


def load_case(case):
    return files_of(case / "input"), json.loads((case / "expect.json").read_text())


def actions_of(finding):
    return {step["action"] for step in finding["actions"]}


def xids_of(report):
    counts = Counter()
    for row in report["xids"]:
        counts[str(row["xid"])] += row["count"]
    return dict(counts)


def findings_of(report):
    return [report["verdict"], *report["consequences"], *report["other_findings"]]


def visible(text):
    return re.sub(r"[^!-~]", "", COLOUR.sub("", text))


class VerdictTest(unittest.TestCase):
    def assert_expected(self, report, expect):
        verdict = report["verdict"]
        self.assertIn(verdict["cause"], expect["cause"], verdict)
        self.assertIn(verdict["owner"], expect.get("owner", [verdict["owner"]]))
        self.assertTrue(actions_of(verdict) & set(expect.get("actions_any", actions_of(verdict))), verdict["actions"])
        self.assertFalse(actions_of(verdict) & set(expect.get("actions_never", [])), verdict["actions"])
        for key in ("node", "pci", "rank"):
            self.assertEqual(verdict[key], expect.get(key, verdict[key]), key)
        self.assertEqual(xids_of(report), expect.get("xids", xids_of(report)))
        for text in expect.get("quotes", []):
            self.assertTrue(any(text in (proof["quote"] or "") for proof in verdict["evidence"]), (text, verdict))
        for name, (low, high) in expect.get("figures", {}).items():
            self.assertTrue(low <= verdict["figures"][name] <= high, (name, verdict["figures"], low, high))
        if expect["cause"] == ["healthy"]:
            self.assertEqual({other["severity"] for other in report["other_findings"]} - {"info"}, set())

    def assert_quotes_stand(self, report, files):
        for finding in findings_of(report):
            self.assertTrue(finding["evidence"] or finding["cause"] in ("healthy", "inconclusive"))
            for proof in finding["evidence"]:
                if proof["quote"]:
                    lines = files[proof["file"].removeprefix("input/")].decode(errors="replace").split("\n")
                    self.assertIn(visible(proof["quote"]), visible(lines[proof["line"] - 1]))

    def verdict(self, files, cause, *flags, **expect):
        """Diagnoses the files, or one log, and checks the cause and whichever keys of a case are given."""
        report = diagnose({"log": files} if isinstance(files, str | bytes) else files, *flags)
        self.assert_expected(report, {"cause": [cause], **expect})
        return report["verdict"]
