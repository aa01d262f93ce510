"""The faults of earlier boots: history where the node has been well since, and otherwise still the answer."""

import itertools
from datetime import datetime, timedelta

from harness import DISRUPTIVE, VerdictTest, diagnose

START = datetime(2026, 3, 2, 8)
GPU = "0000:3b:00"


def line(hours, text):
    return f"{START + timedelta(hours=hours):%Y-%m-%dT%H:%M:%S}+00:00 n1 kernel: {text}\n"


def load(hours):
    return line(hours, "NVRM: loading NVIDIA UNIX x86_64 Kernel Module  570.172.08")


def xid(hours, number, pci=GPU):
    return line(hours, f"NVRM: Xid (PCI:{pci}): {number}, pid=77, name=lmp, Ch 00000008")


def snapshot(hours, pci=GPU, **fields):
    names = "".join(", " + name.replace("__", ".") for name in fields)
    values = "".join(f", {value}" for value in fields.values())
    time = f"{START + timedelta(hours=hours):%Y/%m/%d %H:%M:%S}.000"
    return f"timestamp, pci.bus_id, temperature.gpu{names}\n{time}, 0000{pci.upper()}.0, 41{values}\n"


LATER_BOOTS = load(24) + load(48) + load(72)


class EarlierBoots(VerdictTest):
    def test_an_applications_fault_of_an_earlier_boot_is_history(self):
        report = diagnose({"log": load(0) + xid(1, 31) + LATER_BOOTS})
        self.assert_expected(report, {"cause": ["healthy"], "actions_never": DISRUPTIVE})
        self.assertIn("3 restarts ago", report["other_findings"][0]["details"][0])

    def test_the_logs_may_come_in_any_order(self):
        parts = [load(0) + xid(1, 31), load(24) + load(48), load(48) + load(72)]
        for order in itertools.permutations(parts):
            self.verdict("".join(order), "healthy")
            self.verdict("".join(order) + xid(73, 79), "gpu_off_bus", actions_any=["drain_node"])

    def test_a_lasting_fault_is_history_only_once_its_gpu_was_seen_well(self):
        log = load(0) + xid(1, 79) + LATER_BOOTS
        self.verdict(log, "gpu_off_bus")
        self.verdict({"log": log, "smi": snapshot(73)}, "healthy")
        self.verdict({"log": log, "smi": snapshot(0.5)}, "gpu_off_bus")
        self.verdict({"log": log, "smi": snapshot(73, "0000:5d:00")}, "gpu_off_bus")

    def test_the_latest_boot_outranks_an_earlier_one(self):
        mismatch = line(73, "NVRM: API mismatch: the client has the version 575.57.08, but")
        self.verdict(load(0) + xid(1, 48) + LATER_BOOTS + mismatch, "driver_library_mismatch")

    def test_the_crash_before_the_last_reboot_is_the_question(self):
        self.verdict({"log": load(0) + xid(1, 79) + load(48), "smi": snapshot(72)}, "gpu_off_bus")
        self.verdict({"log": load(0) + xid(1, 31) + load(1.2), "smi": snapshot(72)}, "illegal_memory_access")
        self.verdict({"log": load(0) + xid(1, 31) + load(24), "smi": snapshot(72)}, "healthy")
        self.verdict({"log": xid(1, 79) + load(2) + load(3) + load(4), "smi": snapshot(5)}, "gpu_off_bus")

    def test_a_gpu_that_leaves_the_bus_boot_after_boot(self):
        log = xid(-300, 79) + load(-299) + xid(-100, 79) + load(-99) + xid(1, 79) + LATER_BOOTS
        for hours in (73, 240):
            verdict = self.verdict({"log": log, "smi": snapshot(hours)}, "gpu_off_bus")
            self.assertIn("3 boots", " ".join(verdict["details"]))
        self.verdict({"log": log, "smi": snapshot(2000)}, "healthy")

    def test_no_reboot_mends_a_failed_repair(self):
        log = xid(1, 64) + LATER_BOOTS
        self.verdict({"log": log, "smi": snapshot(2000)}, "memory_repair_failed")
        self.verdict({"log": log, "smi": snapshot(2000, remapped_rows__failure="No")}, "healthy")

    def test_a_question_about_the_past_keeps_it(self):
        log = load(0) + xid(1, 31) + LATER_BOOTS
        self.verdict(log, "illegal_memory_access", "--symptom", "crashed")
        self.verdict(log, "illegal_memory_access", "--until", "2026-03-02T12:00:00")


class Restarts(VerdictTest):
    def needs_reboot(self, log):
        steps = self.verdict(log, "gpu_off_bus")["actions"]
        return any("sudo reboot" in (step["command"] or "") for step in steps)

    def test_a_second_log_of_the_same_boot_is_no_restart(self):
        dmesg = "[    4.500000] NVRM: loading NVIDIA UNIX x86_64 Kernel Module  570.172.08\n"
        fault = f"[ 3600.250000] NVRM: Xid (PCI:{GPU}): 79, GPU has fallen off the bus.\n"
        self.assertTrue(self.needs_reboot(load(0) + xid(1, 79) + dmesg))
        self.assertTrue(self.needs_reboot(fault + dmesg + fault))
        self.assertFalse(self.needs_reboot(fault + dmesg))

    def test_a_load_of_the_gpus_driver_does_not_mend_a_disk(self):
        error = line(1, "EXT4-fs error (device nvme1n1): ext4_find_entry:1682: reading directory lblock 0")
        self.verdict(error + load(24) + load(400), "storage_fault")

    def test_an_earlier_boot_clears_nothing_of_a_later_one(self):
        log = """
            [    9.100000] NVRM: loading NVIDIA UNIX x86_64 Kernel Module  570.172.08
            [    0.000000] Linux version 6.8.0-52-generic
            [    3.200000] nvidia: disagrees about version of symbol module_layout
        """
        self.verdict(log, "driver_not_loaded")
