"""The build refuses a built-in signature whose anchor has no example, or whose example another signature takes."""

import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import BINARY, ROOT, write_files

MISTAKES = """
    version: 1
    defaults: {program: a test, means: It failed.}
    signatures:
      - {id: half_shown, anchors: [quux jammed, quux melted], match: the quux jammed}
      - {id: too_late, anchors: quux jammed badly, match: the quux jammed badly}
      - {id: like_source, anchors: the frob, match: raise the frob}
      - {id: with_prefix, anchors: frob bent, pattern: '^.rank0', match: '[rank0]: frob bent'}
      - {id: only_context, role: context, anchors: quux jammed, match: the quux jammed}
"""


class Examples(unittest.TestCase):
    def test_every_mistake_is_named_at_once(self):
        with tempfile.TemporaryDirectory() as folder:
            write_files(folder, {"more.yaml": MISTAKES})
            files = [*sorted((ROOT / "catalog").rglob("*.yaml")), "more.yaml"]
            command = [BINARY.parent / "compile-catalog", "out.cpp", *files]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            self.assertFalse((Path(folder) / "out.cpp").exists())
        self.assertEqual(done.returncode, 1)
        self.assertEqual(
            done.stderr.splitlines(),
            [
                "'half_shown' has no example under 'match' for the anchor 'quux melted'",
                "'half_shown' shadows 'too_late', whose example it takes: the quux jammed badly",
                "'source_code' shadows 'like_source', whose example it takes: raise the frob",
                "'with_prefix' misses its example once the prefixes are stripped: [rank0]: frob bent",
            ],
        )
