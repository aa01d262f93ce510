"""A site's rules can add a log prefix, and a mistake in one is an error with its line."""

import json
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, diagnose, run_on, write_files

LOG = {
    "log": """
        <<gpu-07/3 info>> Traceback (most recent call last):
        <<gpu-07/3 info>>   File "/home/me/train.py", line 12, in <module>
        <<gpu-07/3 info>> KeyError: 'segmentation'
    """
}


def with_prefix(*keys, before=""):
    """The keys begin on line 4, or further down by the lines of `before`."""
    return f"version: 1\n{before}prefixes:\n  - id: own\n" + "".join(f"    {key}\n" for key in keys)


class SitePrefixes(unittest.TestCase):
    def run_with(self, rules, files=LOG):
        with tempfile.TemporaryDirectory() as folder:
            write_files(folder, {"rules.yaml": rules})
            return run_on(files, "--format", "json", "--rules", Path(folder) / "rules.yaml")

    def test_the_example_finds_the_exception_and_its_node(self):
        self.assertNotEqual(diagnose(LOG)["verdict"]["cause"], "script_error")
        verdict = diagnose(LOG, "--rules", ROOT / "examples" / "site-rules.yaml")["verdict"]
        self.assertEqual(verdict["cause"], "script_error")
        self.assertEqual(verdict["evidence"][0]["quote"], "KeyError: 'segmentation'")
        self.assertIn("gpu-07", json.dumps(verdict))

    def test_it_comes_before_a_built_in_prefix_and_stacks_with_them(self):
        rules = with_prefix(
            "form: '[rank{pid}]: {level} '",
            "samples: [{line: '12: [rank3]: Fehler 09:00:00 x', task: 12, pid: 3, level: error, message: x}]",
            before="levels: [{level: error, words: FEHLER}]\n",
        )
        done = self.run_with(rules)
        self.assertEqual((done.returncode, done.stderr), (0, b""))

    def test_each_mistake_is_named_with_its_line(self):
        sample = "samples: [{line: '@3 x', rank: 3, message: x}]"
        for keys, complaint in [
            (["form: '@{rnak} '", sample], ":4: bad form '@{rnak} ': unknown field 'rnak'"),
            (["form: '@{rank '", sample], ":4: bad form '@{rank ': a '{' is not closed"),
            (["form: '@{text}'", sample], ":4: bad form '@{text}': {text} must be followed"),
            (["form: '@{rank:0} '", sample], ":4: bad form '@{rank:0} ': a field's length"),
            (["form: '{time} {time}'", sample], ":4: bad form '{time} {time}': it has two times"),
            (["form: '" + "@ " * 30 + "'", sample], "more than 48 pieces"),
            (["form: ''", sample], ":4: bad form '': it is empty"),
            ([sample], ":3: 'form' is missing"),
            (["form: '@{rank} '"], ":4: no line under 'samples' has the form '@{rank} '"),
            (["form: '@{pid} '", sample], ":5: the line's rank is none, but the sample says '3'"),
            (["form: '@{rank}:'", sample], ":5: the line's message is '@3 x', but the sample says 'x'"),
            (["form: '@{rank} '", "samples: [{line: '@3 x', rank: 3, message: x, gpu: 1}]"], ":5: unknown key 'gpu'"),
            (["form: '@{rank} '", sample, "after: tmie"], ":6: 'tmie' is not one of"),
            (["form: '{name}: '", "samples: [{line: 'a: x', message: x}]"], ":4: this form is too wide"),
        ]:
            with self.subTest(complaint):
                done = self.run_with(with_prefix(*keys))
                self.assertEqual((done.returncode, done.stdout), (2, b""))
                self.assertIn(complaint, done.stderr.decode())
