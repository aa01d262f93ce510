"""What a report may call a consequence, and why it says that each other candidate lost."""

import json
import re

from harness import CASES, DISRUPTIVE, ROOT, VerdictTest, actions_of, diagnose, load_case, run_on, thinned

A, B = "0000:3b:00", "0000:5d:00"
TEXTS = {
    31: "MMU Fault: ENGINE GRAPHICS GPCCLIENT_T1_0 faulted @ 0x7f00_00000000. Fault is of type FAULT_PDE",
    48: "An uncorrectable double bit error (DBE) has been detected on GPU in the framebuffer",
    64: "Row Remapper Error: (0x0000000001) - All reserved rows for bank are remapped",
    74: "NVLink: fatal error detected on link 14(0x0, 0x0, 0x10000, 0x0, 0x0, 0x0, 0x0)",
    79: "GPU has fallen off the bus.",
    109: "channel 0x00000008, errorString CTX SWITCH TIMEOUT",
    119: "Timeout after 6s of waiting for RPC response from GPU0 GSP!",
    154: "GPU recovery action changed from 0x0 (None) to 0x2 (Node Reboot Required)",
}
ILLEGAL_ACCESS = "RuntimeError: CUDA error: an illegal memory access was encountered\n"


def xid(number, second=0, pci=A, pid=None, name="python", day=4):
    process = f"pid={pid}, name={name}, " if pid else ""
    time = f"2026-03-{day:02}T03:{second // 60:02}:{second % 60:02}+00:00"
    return f"{time} n1 kernel: NVRM: Xid (PCI:{pci}): {number}, {process}{TEXTS[number]}\n"


def job_on(*gpus):
    """The log of a job that had these GPUs, and failed. Its pids count from 700."""
    return "".join(
        f"n1:{700 + rank}:{700 + rank} [{rank}] NCCL INFO comm 0x55 rank {rank} nranks {len(gpus)} cudaDev {rank} "
        f"nvmlDev {rank} busId {pci[5:7]}000 commId 0x1 - Init COMPLETE\n"
        for rank, pci in enumerate(gpus)
    ) + ("2026-03-04 03:00:01 " + ILLEGAL_ACCESS)


def causes(findings):
    return [finding["cause"] for finding in findings]


def precursors(report):
    return [finding for finding in report["other_findings"] if finding["precedes_verdict"]]


def reasons(report):
    return {candidate["cause"]: candidate["reason"] for candidate in report["candidates"]}


class Order(VerdictTest):
    def test_a_later_fault_that_changes_the_remedy_did_not_lead_to_the_earlier(self):
        for step in (0, 1, 20):
            with self.subTest(step=step):
                files = {"log": xid(31, 0, pid=7) + xid(109, step, pid=7) + xid(119, 2 * step)}
                report = diagnose(files)
                self.assert_expected(report, {"cause": ["gsp_timeout"], "actions_any": ["reset_gpu"]})
                self.assertEqual(report["consequences"], [])
                self.assertEqual(causes(precursors(report)), ["illegal_memory_access", "driver_hang"])
                self.assertEqual({(it["severity"], len(it["actions"])) for it in precursors(report)}, {("info", 0)})
        for form in ("text", "markdown", "html"):
            page = run_on(files, "--format", form).stdout.decode()
            self.assertEqual(
                [words in page for words in ("Before it", "It led to", "Apart from")], [True, False, False]
            )

    def test_in_the_other_order_they_are_consequences(self):
        report = diagnose({"log": xid(119) + xid(109, 1, pid=7) + xid(31, 2, pid=7)})
        self.assertCountEqual(causes(report["consequences"]), ["illegal_memory_access", "driver_hang"])
        self.assertEqual(report["other_findings"], [])

    def test_a_precursor_still_speaks_for_the_outputs_and_is_not_ruled_out(self):
        report = diagnose({"log": xid(48) + xid(64, 1) + xid(154, 2)})
        self.assertEqual(
            (report["verdict"]["cause"], report["verdict"]["outputs_suspect"]), ("memory_repair_failed", True)
        )
        self.assertEqual(causes(precursors(report)), ["ecc_uncorrectable"])
        self.assertEqual(causes(report["consequences"]), ["inconclusive"])
        self.assertNotIn("ecc_uncorrectable", causes(report["ruled_out"]))

    def test_no_case_has_a_consequence_in_the_kernels_log_above_its_cause(self):
        compared = 0
        for files, _ in map(load_case, thinned(case for case in CASES if "xid" in case.name)):
            report = diagnose(files)
            for cause in report["verdict"]["evidence"][:1]:
                for effect in (finding["evidence"][0] for finding in report["consequences"]):
                    if effect["file"] == cause["file"] and "Xid" in effect["quote"] and "Xid" in cause["quote"]:
                        compared += 1
                        self.assertGreater(effect["line"], cause["line"], report["verdict"]["summary"])
        self.assertGreater(compared, 0)


class OtherWork(VerdictTest):
    def test_an_applications_fault_on_another_gpu_is_its_own_incident(self):
        report = diagnose({"log": xid(79) + xid(31, pci=B, pid=7) + xid(154, pci=B)})
        self.assert_expected(report, {"cause": ["gpu_off_bus"], "pci": A})
        self.assertEqual(causes(report["consequences"]), ["inconclusive"])
        (other,) = report["other_findings"]
        self.assertEqual((other["cause"], other["pci"], other["severity"]), ("illegal_memory_access", B, "ticket"))
        self.assertEqual(actions_of(other) & (DISRUPTIVE | {"fix_job"}), {"fix_job"})
        self.assertEqual(other["confidence"], "medium")
        self.assertIn("may only be an echo", " ".join(other["details"]))

    def test_the_echo_of_a_job_that_had_both_gpus_folds(self):
        for files in (
            {"log": xid(79, pid=7) + xid(31, pci=B, pid=7)},
            {"log": xid(79) + xid(31, pci=B, pid=701), "job": job_on(A, B)},
        ):
            with self.subTest(files):
                report = diagnose(files)
                self.assertEqual((report["verdict"]["cause"], report["other_findings"]), ("gpu_off_bus", []))
                self.assertIn("illegal_memory_access", causes(report["consequences"]))

    def test_a_job_that_never_had_the_lost_gpu_answers_for_its_own_fault(self):
        report = diagnose({"log": xid(79) + xid(31, pci=B, pid=700), "job": job_on(B)})
        self.assert_expected(report, {"cause": ["illegal_memory_access"], "pci": B, "actions_never": DISRUPTIVE})
        self.assertEqual([(it["cause"], it["severity"]) for it in report["other_findings"]], [("gpu_off_bus", "page")])

    def test_a_link_to_the_lost_gpu_is_an_echo_whoever_has_its_other_end(self):
        report = diagnose({"log": xid(79, pid=7) + xid(74, pci=B, pid=8, name="gmx")})
        self.assertEqual((causes(report["consequences"]), report["other_findings"]), (["nvlink_fault"], []))

    def test_two_programs_that_fault_at_once_are_two_incidents_and_two_ranks_are_one(self):
        for name, others in (("gmx", 1), ("pt_main_thread", 0)):
            report = diagnose({"log": xid(31, pid=7) + xid(31, pci=B, pid=8, name=name)})
            self.assertEqual(len(report["other_findings"]), others, name)


class Candidates(VerdictTest):
    def test_each_reason(self):
        steps = "".join(f"step {step} loss 2.{step}\n" for step in range(1, 30))
        for log, flags, lost in [
            (xid(79) + xid(119, 5), [], {"gsp_timeout": "explained"}),
            (xid(31, pid=7) + xid(119, 5), [], {"illegal_memory_access": "overtaken"}),
            (xid(79) + xid(79, pci=B), [], {"gpu_off_bus": "merged"}),
            (xid(119) + xid(48, 3000, pci=B), [], {"gsp_timeout": "less_grave"}),
            (xid(119) + xid(48, 3000, pci=B), ["--gpu", A], {"ecc_uncorrectable": "not_asked"}),
            (xid(48, day=1) + xid(119, pci=B, day=20), [], {"ecc_uncorrectable": "older"}),
            (xid(74) + xid(48, 3000, pci=B), ["--symptom", "slow"], {"ecc_uncorrectable": "other_symptom"}),
            (f"torch.OutOfMemoryError: CUDA out of memory.\n{steps}{ILLEGAL_ACCESS}", [], {"cuda_oom": "noted"}),
        ]:
            with self.subTest(lost):
                self.assertEqual(reasons(diagnose({"log": log}, *flags)), lost)

    def test_verbose_text_has_each_sentence_and_plain_text_has_none(self):
        files = {"log": xid(31, pid=7) + xid(119, 5) + xid(154, 6) + xid(31, 3000, pci=B, pid=9)}
        sentences = [candidate["because"] for candidate in diagnose(files)["candidates"]]
        self.assertIn("It is explained by gsp_timeout (input/log:2).", sentences)
        plain, verbose = (" ".join(run_on(files, *flags).stdout.decode().split()) for flags in ([], ["--verbose"]))
        self.assertEqual([(it in plain, it in verbose) for it in sentences], [(False, True)] * 3)

    def test_over_the_cases_each_other_finding_has_a_documented_reason(self):
        documented = set(re.findall(r"`(\w+)`", (ROOT / "docs/usage.md").read_text().split("| `reason` |")[1]))
        for files, _ in map(load_case, thinned(CASES)[::3]):
            report = diagnose(files)
            listed = causes(report["candidates"])
            self.assertLessEqual(set(causes(report["consequences"] + report["other_findings"])), set(listed))
            self.assertLessEqual(set(reasons(report).values()), documented, json.dumps(report["candidates"]))
