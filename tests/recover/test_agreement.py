"""The report and the recovery plan are views of one analysis, so they ask for the same remedy."""

import json
import unittest

from harness import CASES, actions_of, diagnose, load_case, thinned
from live.node import xid_text
from recover.test_from_files import GPU, WAS_RESET, asks, log, recover

MENDING = {"reset_gpu", "reboot_node"}
STEPS = {"repair": {"reset_gpu"}, "reset": {"reset_gpu"}, "reboot": {"reboot_node"}, "quarantine": set()}


class Agreement(unittest.TestCase):
    def remedy(self, files, *flags):
        """The remedy that the plan has for the verdict's GPU, once the verdict's steps are seen to lead to it."""
        files = {"log": files} if isinstance(files, str) else files
        verdict = diagnose(files, *flags)["verdict"]
        if not verdict["pci"]:
            return None
        done = recover(files, verdict["pci"], *flags, *(["--node", verdict["node"]] if verdict["node"] else []))
        self.assertEqual(done.returncode, 0, done.stderr)
        remedy = json.loads(done.stdout)["remedy"]
        if remedy == "none":
            # What is left is a step that waits for a condition.
            for step in verdict["actions"]:
                if step["action"] in MENDING:
                    self.assertRegex(step["why"], r"^If |only if|when it is next free", verdict["summary"])
        else:
            self.assertEqual(actions_of(verdict) & MENDING, STEPS[remedy], verdict["summary"])
        if remedy == "quarantine":
            self.assertIn("drain_node", actions_of(verdict))
        return remedy

    def test_over_the_cases_that_name_a_gpu(self):
        named = [(files, expect) for files, expect in map(load_case, CASES) if expect.get("pci")]
        remedies = [self.remedy(files) for files, _ in thinned(named)]
        self.assertTrue(set(remedies) - {"none", None})

    def test_over_the_xids(self):
        for remedy, numbers in [
            ("none", (8, 13, 31, 43, 92)),
            ("repair", (63, 156)),
            ("reset", (46, 48, 62, 64, 74, 95, 109, 110, 119, 120, 140, 143, 155, 158)),
            ("reboot", (79,)),
        ]:
            for number in thinned(numbers):
                with self.subTest(number):
                    self.assertEqual(self.remedy(log(xid_text(3, number))), remedy)

    def test_where_the_remedy_depends_on_what_came_before_or_after(self):
        boot = [
            "Linux version 6.8.0-52-generic (buildd@host)",
            "NVRM: loading NVIDIA UNIX x86_64 Kernel Module  570.124.06",
        ]
        refused = "RuntimeError: CUDA error: CUDA-capable device(s) is/are busy or unavailable\n"
        listing = "$ nvidia-smi --query-remapped-rows=gpu_bus_id,remapped_rows.pending --format=csv\n"
        listing += "gpu_bus_id, remapped_rows.pending\n00000000:5D:00.0, 1\n"
        fails = f"NVRM: GPU {GPU}.0: RmInitAdapter failed! (0x22:0x56:762)"
        for remedy, files in [
            ("none", log(xid_text(3, 31, 77), xid_text(3, 109, 77))),
            ("none", log(xid_text(3, 119), WAS_RESET, step=600)),
            ("reset", {"log": log(xid_text(3, 43, 77)), "job": refused}),
            ("reboot", f"$ sudo nvidia-smi -r -i 3\n{WAS_RESET}\n{listing}"),
            ("reboot", log(xid_text(3, 48), asks("0x2 (Node Reboot Required)", gpu=2))),
            ("quarantine", log(xid_text(3, 79), *boot, fails, step=600)),
        ]:
            with self.subTest(files):
                self.assertEqual(self.remedy(files), remedy)
