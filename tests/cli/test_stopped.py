"""A job that was stopped is neither healthy nor anyone's fault, in whatever form the verdict is given."""

import unittest

from harness import diagnose, run_on

STEPS = "".join(f"step {step} loss 2.{step}\n" for step in range(1, 30))
INTERRUPTED = """^CTraceback (most recent call last):
  File "train.py", line 40, in <module>
    loss.backward()
KeyboardInterrupt
"""
FILES = {"log": "torch.OutOfMemoryError: CUDA out of memory.\n" + STEPS + INTERRUPTED}


class Stopped(unittest.TestCase):
    def test_each_form_says_so_with_the_line_and_the_step(self):
        verdict = diagnose(FILES)["verdict"]
        self.assertEqual((verdict["cause"], verdict["owner"], verdict["severity"]), ("stopped", "none", "info"))
        for form in ("text", "markdown", "html"):
            page = run_on(FILES, "--format", form).stdout.decode()
            shown = [words in page for words in ("STOPPED", "KeyboardInterrupt", "Nothing to do", "HEALTHY")]
            self.assertEqual(shown, [True, True, True, False], form)

    def test_what_it_outlived_is_noted_and_the_exit_status_is_0(self):
        done = run_on(FILES, "--exit-code")
        self.assertEqual((done.returncode, b"\nNoted\n" in done.stdout), (0, True), done.stdout)
