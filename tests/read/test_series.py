"""The forms in which series come."""

import gzip
import json
import tempfile
from pathlib import Path

from harness import VerdictTest, diagnose, run_on
from telemetry import START, node, openmetrics, reply, series, stamp

HOT = node(odd={"SM_CLOCK": 1100, "GPU_TEMP": 91})


class Forms(VerdictTest):
    def assert_hot(self, files, *flags):
        verdict = self.verdict(files, "thermal_throttle", *flags)
        self.assertEqual(verdict["figures"]["slowdown"], 1.8)
        return verdict

    def test_replies_however_they_were_saved(self):
        whole = reply(HOT)
        document = json.loads(whole)
        exported = (
            {
                "metric": it["metric"],
                "values": [float(v) for _, v in it["values"]],
                "timestamps": [t * 1000 for t, _ in it["values"]],
            }
            for it in HOT
        )
        forms = {
            "indented and sorted": json.dumps(document, indent=2, sort_keys=True).encode(),
            "one after another": b"\n".join(reply([it]) for it in HOT),
            "in a list": b"[" + b",".join(reply([it]) for it in HOT) + b"]",
            "only the result": json.dumps(HOT).encode(),
            "VictoriaMetrics' export": "\n".join(map(json.dumps, exported)).encode(),
            "under its command": b"$ curl -s prometheus:9090/api/v1/query_range\n" + whole + b"\n$ \n",
            "with a mark": b"\xef\xbb\xbf" + whole,
            "UTF-16": whole.decode().encode("utf-16"),
            "gzip": gzip.compress(whole),
            "OpenMetrics": openmetrics(HOT),
            "OpenMetrics with CRLF": openmetrics(HOT).replace(b"\n", b"\r\n"),
            "newest first": b"\n".join(reversed(openmetrics(HOT).split(b"\n"))),
        }
        for name, data in forms.items():
            with self.subTest(name):
                verdict = self.assert_hot(data)
                self.assertEqual((verdict["node"], verdict["pci"], verdict["time"]), ("n1", "0000:11:00", stamp(0)))

    def test_a_series_in_many_files_and_twice(self):
        halves = [[it | {"values": it["values"][part]} for it in HOT] for part in (slice(60, None), slice(0, 70))]
        self.assert_hot({"late.json": reply(halves[0]), "early.om": openmetrics(halves[1])})

    def test_a_long_series_is_thinned_and_keeps_its_end(self):
        leak = node(count=1, span={"step": 1}, FB_USED=lambda t: 40_000 + t // 2, FB_FREE=lambda t: 41_000 - t // 2)
        self.assertAlmostEqual(self.verdict(reply(leak), "memory_leak")["figures"]["seconds_to_oom"], 46_000, delta=5)

    def test_dmon_with_a_date_a_clock_or_neither(self):
        for head, clock in (("#Date Time gpu", "%Y%m%d %H:%M:%S"), ("#Time gpu", "%H:%M:%S"), ("# gpu", "")):
            lines = []
            for second in range(-20, 20):  # Past midnight.
                if second % 10 == 0:
                    lines += [f"{head}  pwr gtemp mtemp  sm  mem  mclk  pclk", "# Idx  W  C  C  %  %  MHz  MHz"]
                lines += [f" {stamp(second, clock)}  0  600  60  -  99  40  2619  1980"]
                lines += [f" {stamp(second, clock)}  1  400  91  -  99  40  2619  1100"]
            with self.subTest(head):
                verdict = self.assert_hot("\n".join(lines))
                self.assertIn("GPU 1", verdict["summary"])
                self.assertEqual(verdict["time"], stamp(-20) if "Date" in head else None)

    def test_dcgmi_dmon_takes_its_delay_from_the_command(self):
        rows = "".join(f"GPU 0   98   {40_000 + 100 * i}   81000   N/A\n" for i in range(60))
        log = "$ dcgmi dmon -e 203,252,250,140 -d 60000\n#Entity   GPUTL   FBUSD   FBTTL   MMTMP\nID\n" + rows
        self.assertAlmostEqual(self.verdict(log, "memory_leak")["figures"]["seconds_to_oom"], 351 * 60)

    def test_a_sites_names_come_from_the_config(self):
        def own(name, index, value):
            return series(name, {"machine": "n1", "card": str(index)}, value)

        result = [own("site_load", i, 0.99) for i in (0, 1)] + [own("site_heat", 0, 60), own("site_heat", 1, 91)]
        result += [own("site_clock", 0, 1.98e9), own("site_clock", 1, 1.1e9)]
        report = diagnose({"log": reply(result)})
        self.assertEqual(report["verdict"]["cause"], "inconclusive")
        self.assertIn("site_load", report["inputs"][0]["problem"])
        with tempfile.TemporaryDirectory() as folder:
            config = Path(folder) / "config.yaml"
            config.write_text(
                "version: 1\nlabels: {node: machine, index: card}\nmetrics:\n"
                "  - {field: utilisation, names: site_load, scale: 100}\n"
                "  - {field: temperature, names: site_heat}\n  - {field: sm_clock, names: site_clock, unit: Hz}\n"
            )
            self.assertEqual(self.verdict(openmetrics(result), "thermal_throttle", "--config", config)["node"], "n1")
            for wrong, message in (
                ("metrics: [{field: heat, names: x}]", "unknown field"),
                ("metrics: [{field: power, names: 'x or y'}]", "not the name"),
                ("labels: {rack: x}", "unknown role"),
                ("prices: {default: -1}", "a price is"),
            ):
                config.write_text(f"version: 1\n{wrong}\n")
                done = run_on({"log": reply(result)}, "--config", config)
                self.assertEqual(done.returncode, 2)
                self.assertIn("config.yaml:2: ", done.stderr.decode())
                self.assertIn(message, done.stderr.decode())


class Flaws(VerdictTest):
    def test_a_reply_that_is_not_whole_is_never_healthy(self):
        healthy = node()
        self.verdict(reply(healthy), "healthy")
        unnamed = [{"metric": {"gpu": "0"}, "values": [[START, "1"]]}]
        for data, problem in (
            (reply(healthy)[:-3000], "cut off"),
            (reply(healthy, warnings=["store 2 is down"]), "store 2 is down"),
            (reply(healthy, isPartial=True), "partial"),
            (b'{"status":"error","errorType":"timeout","error":"query timed out"}', "query timed out"),
            (reply(unnamed), "no metric name"),
            (reply([]), "nothing"),
            (b'{"resultType":' + b"[" * 200, "nests"),
        ):
            with self.subTest(problem):
                report = diagnose({"log": data})
                self.assertEqual(report["verdict"]["cause"], "inconclusive")
                self.assertIn(problem, report["inputs"][0]["problem"])

    def test_damaged_rows_of_dmon_are_named_but_for_a_last_one(self):
        head, row, damaged = "#Entity GPUTL TMPTR POWER FBUSD\n", "GPU 0 99 60 300.5 100\n", "GPU 1 99 91 300.5100\n"
        self.verdict(head + row * 9 + damaged, "healthy")
        report = diagnose({"log": head + (row + damaged) * 9})
        self.assertEqual(report["verdict"]["cause"], "inconclusive")
        self.assertIn("line 5", report["inputs"][0]["problem"])

    def test_a_log_of_several_gpus_needs_their_index(self):
        rows = "".join(f"{stamp(t)}.00{i}, 99 %, {1000 + t} MiB\n" for t in range(0, 3600, 60) for i in range(4))
        report = diagnose({"log": "timestamp, utilization.gpu [%], memory.used [MiB]\n" + rows})
        self.assertEqual(report["verdict"]["cause"], "inconclusive")
        self.assertIn("add index", report["inputs"][0]["problem"])

    def test_a_hosts_metrics_say_nothing_of_its_gpus(self):
        self.verdict(reply([series("node_disk_reads_completed_total", {"instance": "n1:9100"}, 5)]), "inconclusive")

    def test_a_kernel_line_is_no_metric(self):
        log = "# TYPE go_threads gauge\ngo_threads 8\nmlx5_core 0000:3e:00.0 ib1: Link down\n"
        self.assertEqual(diagnose({"log": log})["inputs"][0]["formats"], ["kernel_log"])
