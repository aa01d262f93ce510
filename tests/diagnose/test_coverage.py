"""A cause is ruled out only where a source shows it, and a source is asked for only where it could change the verdict."""

import json
from datetime import datetime, timedelta

from harness import VerdictTest, diagnose

FAILURE = datetime(2026, 3, 4, 3)
FAULT = "RuntimeError: CUDA error: an illegal memory access was encountered"


def stamp(minutes):
    return f"{FAILURE + timedelta(minutes=minutes):%Y-%m-%d %H:%M:%S}"


def job(error=FAULT, stall=0, head="", rank=""):
    steps = "".join(f"{rank}{stamp(i - 20 - stall)} step {i} loss 2.1\n" for i in range(20))
    return f"n1:77:77 [0] NCCL INFO Bootstrap : Using eth0:10.0.0.1<0>\n{head}{steps}{rank}{stamp(0)} {error}\n"


def raised(error):
    return f'Traceback (most recent call last):\n  File "train.py", line 3, in <module>\n    main()\n{error}\n'


def kernel(first=-600, last=30, node="n1", text="IPv6: ADDRCONF(NETDEV_CHANGE): veth1: link becomes ready", lines=12):
    times = (first + (last - first) * i / (lines - 1) for i in range(lines))
    return "".join(f"{stamp(time).replace(' ', 'T')} {node} kernel: {text}\n" for time in times)


def counters(minutes, ever="[N/A]"):
    return (
        "timestamp, pci.bus_id, ecc.errors.uncorrected.volatile.total, ecc.errors.uncorrected.aggregate.total\n"
        f"{stamp(minutes).replace('-', '/')}.000, 00000000:3B:00.0, 0, {ever}\n"
    )


def ruled_out(**files):
    return {row["cause"] for row in diagnose(files)["ruled_out"]}


def not_checked(**files):
    return " | ".join(row["missing"] for row in diagnose(files)["not_checked"])


class RuledOut(VerdictTest):
    def test_a_kernel_log_must_be_whole_and_of_the_failures_node_and_time(self):
        self.assertIn("gpu_off_bus", ruled_out(job=job(), kernel=kernel()))
        for name, log, asked in (
            ("an excerpt", kernel(lines=2), "the whole kernel log of n1"),
            ("a search", kernel(text="NVRM: GPU Board Serial Number: 165"), "the whole kernel log of n1"),
            ("too early", kernel(last=-60), "the kernel log of n1 at 2026-03-04T03:00:00"),
            ("too late", kernel(first=10), "the kernel log of n1 at 2026-03-04T03:00:00"),
            ("another node", kernel(node="n2"), "the kernel log of n1"),
        ):
            with self.subTest(name):
                self.assertFalse({"gpu_off_bus", "host_oom"} & ruled_out(job=job(), kernel=log))
                self.assertIn(asked, not_checked(job=job(), kernel=log))

    def test_a_job_with_no_clock_has_no_time_that_a_log_could_cover(self):
        self.assertNotIn("gpu_off_bus", ruled_out(job=raised(FAULT), kernel=kernel()))

    def test_counters_must_have_counted_through_the_failure(self):
        reboot = f"{stamp(40).replace(' ', 'T')} n1 kernel: Linux version 6.8.0\n"
        for name, files, shown in (
            ("at once", {"smi": counters(0.2)}, True),
            ("before", {"smi": counters(-30, ever=0)}, False),
            ("later, with no sign of the boot", {"smi": counters(60)}, False),
            ("later, in the same boot", {"smi": counters(60), "kernel": kernel(last=60)}, True),
            ("after a reboot", {"smi": counters(60), "kernel": kernel() + reboot + kernel(41, 60)}, False),
            ("for the card's life", {"smi": counters(60, ever=0), "kernel": kernel() + reboot}, True),
        ):
            with self.subTest(name):
                self.assertEqual("ecc_uncorrectable" in ruled_out(job=job(), **files), shown)

    def test_a_jobs_log_must_have_every_rank_and_the_end(self):
        self.assertIn("cuda_oom", ruled_out(job=job()))
        ranks = {f"rank{i}": job(head="world_size ..... 2\n", rank=f"[rank{i}]: ") for i in range(2)}
        self.assertIn("cuda_oom", ruled_out(**ranks))
        self.assertNotIn("cuda_oom", ruled_out(job=ranks["rank0"]))
        record = "JobID|State|ExitCode|NodeList\n7|NODE_FAIL|1:0|n1\n"
        self.assertNotIn("cuda_oom", ruled_out(**{"slurm-7.out": job("step 20 loss 2.1"), "sacct": record}))


class NotChecked(VerdictTest):
    LIMIT = "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2026-03-04T03:00:00 DUE TO TIME LIMIT ***"

    def test_no_source_of_the_node_under_what_no_node_can_cause(self):
        for log in (raised("ImportError: cannot import name 'x' from 'y'"), raised("KeyError: 'lr'"), job(self.LIMIT)):
            with self.subTest(log[-40:]):
                self.assertNotRegex(not_checked(job=log), "kernel log|ECC")

    def test_both_under_what_a_gpu_can_cause(self):
        for log in (job(), job(self.LIMIT, stall=120)):
            self.assertRegex(not_checked(job=log), "kernel log.*ECC")

    def test_a_sites_causality_counts(self):
        rules = "version: 1\ncausality: [{cause: gpu_off_bus, explains: script_error}]\n"
        files = {"job": raised("KeyError: 'lr'"), "../rules.yaml": rules}
        self.assertIn("kernel log", str(diagnose(files, "--rules", "rules.yaml")["not_checked"]))


class Processes(VerdictTest):
    def job_of_xid(self, started):
        now = 1772593200
        process = {"time": now + 60, "pid": 77, "name": "lmp", "pci": "0000:3b:00", "job": "7", **started}
        records = [{"record": "node", "node": "n1", "zone": 0}, {"record": "process", **process}]
        files = {
            "look.jsonl": "".join(json.dumps({"gpuwhy": 1, **it}, separators=(",", ":")) + "\n" for it in records),
            "kernel": "2026-03-04T03:00:00+00:00 n1 kernel: NVRM: Xid (PCI:0000:3b:00): 31, pid=77, name=lmp, Ch 8\n",
        }
        return self.verdict(files, "illegal_memory_access")["job"]

    def test_a_process_that_started_after_an_xid_is_not_its_process(self):
        self.assertEqual(self.job_of_xid({"started": 1772593200 - 600}), "7")
        self.assertEqual(self.job_of_xid({}), "7")
        self.assertIsNone(self.job_of_xid({"started": 1772593200 + 30}))
