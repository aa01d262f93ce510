"""Logs as services, notebooks and viewers save them give the plain log's verdict, and their quotes stand."""

import contextlib
import datetime
import gzip
import json
import random
import re

from harness import CASES, THIN, VerdictTest, diagnose, findings_of, load_case, thinned, visible, xids_of
from read.export_forms import (
    EXPORTS,
    as_fold,
    as_mail,
    as_terminal,
    cloudwatch_events,
    docker,
    iso,
    json_lines,
    kibana_csv,
    loki,
    table,
    wrapped,
)

START = datetime.datetime(2026, 3, 4, 3, 12, 41, tzinfo=datetime.UTC)
CLEAR_DAY = START.replace(day=24)  # No month has its number.
STEPS = [f"step {10 * i} | loss {2.9 - i / 100:.2f}" for i in range(1, 7)]
TRACEBACK = [
    "Traceback (most recent call last):",
    '  File "t.py", line 1, in <module>',
    "    go()",
    "KeyError: 'label'",
]
OOM = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB"
XID = "NVRM: Xid (PCI:0000:5d:00): 79, pid=7, name=python, GPU has fallen off the bus."
JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


def timed(lines, step=0.01, start=START):
    return [(start + datetime.timedelta(seconds=step * i), line) for i, line in enumerate(lines)]


def text_of(lines):
    return "".join(line + "\n" for line in lines)


def decoded(string):
    with contextlib.suppress(ValueError):
        return json.loads(string[0])
    return string[0]


class ExportTest(VerdictTest):
    def assert_quotes_stand(self, report, files):
        """A line of JSON or CSV may be quoted decoded. A quote is long enough to be found on its line."""
        for proof in (proof for finding in findings_of(report) for proof in finding["evidence"] if proof["quote"]):
            line = files[proof["file"].removeprefix("input/")].decode().split("\n")[proof["line"] - 1]
            forms = [visible(form) for form in (line, line.replace('""', '"'), JSON_STRING.sub(decoded, line))]
            quote = visible(proof["quote"])
            parts = quote.split("[secret]")
            self.assertTrue(any(all(part in form for part in parts) for form in forms), (proof, line))
            self.assertTrue(len(quote) >= 8 or quote in forms, (proof, line))

    def report(self, text, cause, **expect):
        files = {"log": text.encode()}
        report = diagnose(files)
        self.assert_expected(report, {"cause": [cause], **expect})
        self.assert_quotes_stand(report, files)
        return report

    def assert_quoted(self, report, words, line=None):
        found = [proof["line"] for proof in report["verdict"]["evidence"] if words in (proof["quote"] or "")]
        self.assertTrue(found, report["verdict"]["evidence"])
        self.assertIn(line, [None, *found])

    def problem(self, report):
        return " ".join(entry["problem"] or "" for entry in report["inputs"])


class Forms(ExportTest):
    def test_each_form_of_a_crash_and_of_health(self):
        for form in EXPORTS:
            with self.subTest(form.__name__):
                self.assert_quoted(self.report(form(timed(STEPS + TRACEBACK)), "script_error"), "KeyError")
                self.report(form(timed([*STEPS, OOM])), "cuda_oom")
                self.report(form(timed(STEPS)), "healthy")

    def test_equal_stamps(self):
        for form in EXPORTS:
            with self.subTest(form.__name__):
                self.report(form(timed(STEPS + TRACEBACK, step=0)), "script_error")
        # Sorted newest first by a stable sort, the lines of one millisecond keep their order.
        rows = [(iso(START + datetime.timedelta(seconds=9)), line) for line in TRACEBACK]
        rows += [(iso(time), line) for time, line in timed(STEPS)[::-1]]
        self.assert_quoted(self.report(table([("time", "message"), *rows]), "script_error"), "KeyError", 5)

    def test_a_short_line_is_quoted_with_its_surroundings(self):
        cause = diagnose({"log": text_of([*STEPS, "Killed"])})["verdict"]["cause"]
        for form in EXPORTS:
            with self.subTest(form.__name__):
                self.assert_quoted(self.report(form(timed([*STEPS, "Killed"])), cause), "Killed")

    def test_the_journal(self):
        entries = [
            {"__REALTIME_TIMESTAMP": str(1772593961000000 - i), "_HOSTNAME": "gpu-07", "PRIORITY": "4", "MESSAGE": text}
            for i, text in enumerate([list(XID.encode()), "eth0: renamed from veth12"])
        ]
        report = self.report(json_lines(entries), "gpu_off_bus", node="gpu-07")
        self.assertEqual(report["verdict"]["time"][:19], "2026-03-04T03:12:41")
        entries[0]["MESSAGE"] = XID
        pretty = "".join(json.dumps(entry, indent="\t", separators=(",", " : ")) + "\n" for entry in entries)
        self.assert_quoted(self.report(pretty, "gpu_off_bus", node="gpu-07"), "Xid", 5)

    def test_structured_loggers(self):
        traceback = "\n".join(TRACEBACK).replace("'label'", '"label"')
        endings = [
            {"levelname": "ERROR", "message": "Training failed", "exc_info": traceback},
            {"level": "error", "event": "Training failed", "exception": traceback},
            {"log.level": "error", "message": "Training failed", "error": {"stack_trace": traceback}},
            {
                "text": f"Training failed\n{traceback}\n",
                "record": {"message": "Training failed", "time": {"timestamp": 1}},
            },
        ]
        for ending in endings:
            records = [*({"level": "info", "msg": line} for line in STEPS), ending]
            lines = timed(json_lines(records).splitlines())
            forms = [json_lines(records), *(form(lines) for form in (docker, loki, cloudwatch_events, kibana_csv))]
            forms.append(text_of(f"{iso(time, 9)} stderr F {line}" for time, line in lines))
            for text in forms:
                with self.subTest(text[-200:]):
                    self.assert_quoted(self.report(text, "script_error"), "KeyError")

    def test_fields_beside_the_message(self):
        steps = [{"event": "train", "step": i, "loss": 2.5} for i in range(9)]
        self.report(json_lines(steps), "healthy")
        self.report(json_lines([*steps, *({**steps[0], "step": i, "loss": float("nan")} for i in (9, 10))]), "nan_loss")
        for key in ("error", "detail"):
            self.assert_quoted(
                self.report(json_lines([*steps, {"event": "stop", key: OOM}]), "cuda_oom"), "CUDA out", 10
            )

    def test_plain_lines_between_entries(self):
        records = json_lines({"level": "info", "msg": line, "hostname": "gpu-07"} for line in STEPS)
        report = self.report("Starting\n" + records + text_of(TRACEBACK), "script_error", node="gpu-07")
        self.assert_quoted(report, "KeyError", 11)
        self.assert_quoted(self.report(text_of(STEPS) + json_lines([{"msg": OOM}]), "cuda_oom"), "CUDA out", 7)

    def test_cells_of_several_lines(self):
        rows = [*timed(STEPS), (START + datetime.timedelta(seconds=9), "\n".join(TRACEBACK))]
        for separator in ",;\t|":
            rows_of = [(line, iso(time), '{"node_name":"gpu-07"}') for time, line in rows[::-1]]
            text = table([("Line", "Time", "labels"), *rows_of], delimiter=separator)
            self.assert_quoted(self.report(text, "script_error", node="gpu-07"), "KeyError", 5)

    def test_as_other_programs_save_and_pass_them_on(self):
        log = timed([*STEPS, OOM], step=1)
        self.assert_quoted(self.report(re.sub("\r?\n", "\r", kibana_csv(log)), "cuda_oom"), "CUDA out", 1)
        self.report("\r".join(f"{time:%F %T} {line}" for time, line in log[::-1]), "cuda_oom")
        for form in EXPORTS:
            with self.subTest(form.__name__):
                self.report("```\n" + form(log).lstrip("\ufeff").rstrip() + "\n```\n", "cuda_oom")
                self.verdict(form(log).lstrip("\ufeff").encode("utf-16"), "cuda_oom")

    def test_a_cut_off_export_is_never_healthy(self):
        for form in EXPORTS:
            if (text := form(timed(STEPS * 3)))[-1] in "]}":
                with self.subTest(form.__name__):
                    self.assertIn("cut off", self.problem(self.report(text[: 2 * len(text) // 3], "inconclusive")))
        packed = gzip.compress(docker(timed([f"step {i} | loss 2.{i}" for i in range(9000)])).encode())
        self.verdict(packed[:-200], "inconclusive")

    def test_past_the_limit_on_lines(self):
        report = diagnose({"log": json_lines([{"log": "a\n" * 1_000_000}] * 6 + [{"log": XID}]).encode()})
        self.assertIn("more than 5000000 lines", self.problem(report))
        self.assertEqual(report["verdict"]["cause"], "gpu_off_bus")

    def test_other_documents_are_no_exports(self):
        event = {
            "apiVersion": "v1",
            "kind": "Event",
            "reason": "Evicted",
            "message": "The node was low on resource: memory.",
        }
        for text in (json.dumps(event), json.dumps({"apiVersion": "v1", "items": [event]}, indent=4)):
            self.assertEqual(diagnose({"log": text})["inputs"][0]["formats"], ["kubernetes"])
        # The first line of this traceback has the look of a header with a column "line".
        self.report(text_of(['File "t.py", line', *TRACEBACK]), "script_error")


class Writers(ExportTest):
    def pods(self, lines_by_pod, **labels):
        """The pods' lines, taking turns."""
        return json_lines(
            {"time": iso(time), "log": line, "kubernetes": {"pod_name": pod, **labels}}
            for time, pod, line in sorted(
                (time, pod, line) for pod, lines in lines_by_pod.items() for time, line in timed(lines)
            )
        )

    def test_another_pods_progress_is_no_recovery(self):
        lines = {"train-0": [f"step {i} | loss 2.5" for i in range(200)], "train-1": [*STEPS, *TRACEBACK[:-1], OOM]}
        self.report(self.pods(lines), "cuda_oom", node="train-1")
        report = self.report(self.pods(lines, host="gpu-07"), "cuda_oom", node="gpu-07")
        self.assertEqual([(it["file"], it["problem"]) for it in report["inputs"]], [("input/log", None)])

    def test_each_pods_traceback_stays_whole(self):
        other = ["Exception ignored in: <function f at 0x1>", *TRACEBACK[:2], "ValueError: closed", *STEPS]
        report = self.report(self.pods({"a-0": other, "a-1": ["", *TRACEBACK]}, host="gpu-07"), "script_error")
        self.assert_quoted(report, "KeyError")

    def test_lokis_streams_are_merged_and_name_their_hosts(self):
        streams = [
            {"values": [["1772593961000000000", line]], "stream": {"job": "kernel", "host": host}}
            for host, line in [("gpu-21", "eth0: renamed from veth12"), ("gpu-22", XID)]
        ]
        reply = {"status": "success", "data": {"resultType": "streams", "result": streams}}
        self.report(json.dumps(reply), "gpu_off_bus", node="gpu-22")
        self.report("$ curl $LOKI\n" + json.dumps(reply, indent=2), "gpu_off_bus", node="gpu-22")

    def test_a_host_on_a_few_entries_is_not_the_writer(self):
        records = [*({"msg": line} for line in STEPS), {"msg": OOM, "host": "db-1"}]
        self.report(json_lines(records), "cuda_oom", node=None)

    def test_a_lines_own_clock_outranks_the_time_of_collection(self):
        report = self.report(docker(timed([f"[Mon Feb  2 10:00:00 2026] {XID}"])), "gpu_off_bus")
        self.assertEqual(report["verdict"]["time"][:19], "2026-02-02T10:00:00")


class Notebooks(ExportTest):
    def notebook(self, *cells):
        source = [f"raise {OOM}"]
        cells = [{"cell_type": "code", "execution_count": n, "outputs": it, "source": source} for n, it in cells]
        return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1)

    def test_cells_are_read_in_the_order_in_which_they_ran(self):
        steps = [{"name": "stdout", "output_type": "stream", "text": [f"step {i} | loss 2.5\n" for i in range(200)]}]
        traceback = [
            "\x1b[0;31mOutOfMemoryError\x1b[0m       Traceback (most recent call last)",
            "Cell \x1b[0;32mIn[1], line 1\x1b[0m\n\x1b[0;32m----> 1\x1b[0m train()\n",
            "\x1b[0;31mOutOfMemoryError\x1b[0m: CUDA out of memory. Tried to allocate 2.00 GiB",
        ]
        error = [
            {
                "ename": "OutOfMemoryError",
                "evalue": "CUDA out of memory.",
                "output_type": "error",
                "traceback": traceback,
            }
        ]
        self.report(self.notebook((2, error), (1, steps)), "cuda_oom")
        self.report(self.notebook((2, steps), (1, error)), "healthy")
        self.report(self.notebook((None, steps), (None, error)), "cuda_oom")
        self.report(self.notebook((1, steps), (2, [{**error[0], "traceback": []}])), "cuda_oom")

    def test_the_source_is_no_log(self):
        self.assertIn("without output", self.problem(self.report(self.notebook((None, [])), "inconclusive")))


class NewestFirst(ExportTest):
    def test_entries_keep_their_own_lines_in_order(self):
        entries = [
            f"{time:%F %T} {line}" for time, line in timed([*STEPS, "\n".join(["Failed", *TRACEBACK])], step=0.5)
        ]
        self.assert_quoted(self.report(text_of(entries[::-1]), "script_error"), "KeyError", 5)
        every_line = text_of(entries).splitlines()[::-1]
        self.assert_quoted(self.report(text_of(every_line), "script_error"), "KeyError", 1)

    def test_with_no_clock(self):
        self.report(text_of([*STEPS, OOM][::-1]), "cuda_oom")
        self.report(text_of([*STEPS[:2], *TRACEBACK][::-1]), "script_error")

    def test_pieces_of_logs_are_not_turned_round(self):
        pieces = ["2026-03-04 05:00:00 Starting", *TRACEBACK, "2026-03-04 04:00:00 Starting"]
        self.assert_quoted(self.report(text_of(pieces), "script_error"), "KeyError", 5)


class Wrapped(ExportTest):
    def test_an_xid_broken_at_any_place(self):
        line = f"Mar  4 03:12:41 gpu-07 kernel: [ 811.300167] {XID}"
        other = "Mar  4 03:12:40 gpu-07 kernel: [ 810.100000] mlx5_core 0000:1c:00.0: port module event: module 0, cable plugged"
        for width in range(46, 84, 3):
            for wrap in (as_terminal, as_fold):
                with self.subTest(width=width, wrap=wrap.__name__):
                    text = wrapped(text_of([other, line]), wrap, width)
                    self.report(text, "gpu_off_bus", node="gpu-07", pci="0000:5d:00", xids={"79": 1})

    def test_a_terminal_that_drops_the_blanks_at_its_edge(self):
        for shift in range(12):
            text = wrapped(text_of([*STEPS, "x" * 99, "y" * (44 + shift) + " " + OOM]), as_terminal)
            self.report(re.sub(r"(?m) +$", "", text), "cuda_oom")

    def test_a_list_of_like_lines_is_not_joined(self):
        buses = [("17", "a1"), ("3b", "a1"), ("5d", "ff"), ("9b", "a1")]
        lines = [f"{bus}:00.0 3D controller: NVIDIA Corporation Device 2330 (rev {rev})" for bus, rev in buses]
        self.assert_quoted(self.report(text_of(lines), "gpu_off_bus", pci="0000:5d:00"), "rev ff", 3)

    def test_a_line_that_happens_to_fill_the_width(self):
        text = text_of([*STEPS, "saving the checkpoint ".ljust(80, "x"), "Killed"])
        self.assert_quoted(diagnose({"log": text}), "Killed", 8)


class SpreadsheetDates(ExportTest):
    def samples(self, spelling, start=CLEAR_DAY, growth=180, gpus=1):
        rows = [
            (spelling(time), gpu, "NVIDIA H100", "98 %", f"{52000 + growth * i} MiB", "81920 MiB")
            for i, (time, _) in enumerate(timed(range(90), step=40, start=start))
            for gpu in range(gpus)
        ]
        return table(
            [("timestamp", "index", "name", "utilization.gpu [%]", "memory.used [MiB]", "memory.total [MiB]"), *rows]
        )

    def test_a_leak_in_each_spelling(self):
        exact = self.report(self.samples(lambda time: f"{time:%Y/%m/%d %T}.000"), "memory_leak")["verdict"]
        left = exact["figures"]["seconds_to_oom"]
        spellings = [
            "%-m/%-d/%Y %-H:%M",
            "%d.%m.%Y %H:%M",
            "%d/%m/%Y %T",
            "%-m/%-d/%y %-I:%M %p",
            "%d-%b-%y %R",
            "%F %R",
        ]
        for spelling in spellings:
            with self.subTest(spelling):
                text = self.samples(lambda time, spelling=spelling: time.strftime(spelling), gpus=2)
                report = self.report(text, "memory_leak", figures={"seconds_to_oom": [0.93 * left, 1.07 * left]})
                self.assertEqual((report["verdict"]["time"][:10], self.problem(report)), (exact["time"][:10], ""))

    def test_an_ambiguous_day_is_named_and_not_guessed(self):
        report = self.report(self.samples(lambda time: f"{time:%m/%d/%Y %R}", START), "memory_leak")
        self.assertIn("day/month or month/day (03/04/2026 03:12)", self.problem(report))
        self.assertIsNone(report["verdict"]["time"])
        rows = [(f"{time:%m/%d/%Y %R}", line) for time, line in timed([*STEPS, OOM], step=60)[::-1]]
        report = self.report(table([("Time", "Line"), *rows]), "cuda_oom")
        self.assertIn("day/month or month/day", self.problem(report))
        self.assertIsNone(report["verdict"]["time"])

    def test_midnight_shows_which_is_the_day(self):
        for spelling in ("%m/%d/%Y %R", "%d/%m/%Y %R"):
            text = self.samples(
                lambda time, spelling=spelling: time.strftime(spelling), START.replace(hour=23, minute=30)
            )
            report = self.report(text, "memory_leak")
            self.assertEqual((report["verdict"]["time"][:7], self.problem(report)), ("2026-03", ""))

    def test_times_that_are_not_understood_are_never_healthy(self):
        for spelling in ("%M:%S.0", "1.77259E+12"):
            text = self.samples(lambda time, spelling=spelling: time.strftime(spelling), growth=0)
            self.assertIn("not understood", self.problem(self.report(text, "inconclusive")))
            text = table([("timestamp", "message"), *((time.strftime(spelling), line) for time, line in timed(STEPS))])
            self.assertIn("not understood", self.problem(self.report(text, "inconclusive")))


class Claims(ExportTest):
    def test_a_log_is_no_metric(self):
        for line in ("train_loss 0.3", "main_loop started", 'INFO batch_stats{split="train"} 1'):
            self.assertNotIn("metric", self.problem(diagnose({"log": line})))
        self.assertIn("my_gauge", self.problem(diagnose({"log": "# TYPE my_gauge gauge\nmy_gauge 3\n"})))

    def test_a_log_is_no_query_of_nvidia_smi(self):
        report = self.report(text_of(["Using device 0, NVIDIA A100-SXM4-80GB, bf16", *STEPS]), "healthy")
        self.assertEqual((report["inputs"][0]["formats"], self.problem(report)), (["job_log"], ""))

    def test_no_format_hides_the_line_after_it(self):
        blocks = [
            'DCGM_FI_DEV_GPU_TEMP{gpu="0"} 50',
            "index, pci.bus_id, temperature.gpu\n0, 00000000:5D:00.0, 50",
            "# gpu   pwr  gtemp\n# Idx     W      C\n    0    70     50",
            "JobId=7 JobName=a\n   JobState=RUNNING Reason=None",
            "USER  PID  PPID  CMD\nann   7    1     python",
            "NAME  READY  STATUS  RESTARTS  AGE\na     1/1    Running 0        1m",
            "| Overall Health | Healthy |",
            "<nvidia_smi_log>\n<gpu>",
            "times across ranks (ms):\n  forward-compute:\n     rank  0: 12.5",
        ]
        lines = [f"{OOM}, free=1, total=2", f"Worker 12 {OOM}", f"3 /ranks: {OOM}", f"| {OOM}"]
        for block in blocks:
            for line in lines:
                with self.subTest(block=block, line=line):
                    causes = [finding["cause"] for finding in findings_of(diagnose({"log": f"{block}\n{line}\n"}))]
                    self.assertIn("cuda_oom", causes)


class EveryCase(ExportTest):
    """The logs of a case are its files that hold a job's or a kernel's lines and are not JSON already."""

    def each_case(self, turn):
        for case in thinned(CASES, turn):
            files, expect = load_case(case)
            report = diagnose(files)
            logs = {
                name: files[name].decode().removesuffix("\n").split("\n")
                for entry in report["inputs"]
                if {"job_log", "kernel_log"} & set(entry["formats"])
                and not files[name := entry["file"].removeprefix("input/")].startswith(b"{")
            }
            if logs:
                yield case.name, files, logs, report, expect

    def end_of(self, files, report):
        """A time that the case's other files do not contradict."""
        dates = re.findall(rb"20\d\d-\d\d-\d\dT\d\d:\d\d:\d\d", b"".join(files.values()))
        time = report["verdict"]["time"] or (max(dates).decode() if dates else f"{START:%FT%T}")
        return datetime.datetime.fromisoformat(time[:19]).replace(tzinfo=datetime.UTC)

    def assert_same(self, files, changed, expect):
        files = {**files, **{name: text.encode() for name, text in changed.items()}}
        report = diagnose(files)
        self.assert_expected(report, expect)
        self.assert_quotes_stand(report, files)

    def test_in_each_export(self):
        tried = 0
        for name, files, logs, report, expect in self.each_case(0):
            end, rng = self.end_of(files, report), random.Random(name)
            for form in rng.sample(EXPORTS, len(EXPORTS) // 2):
                with self.subTest(name, form=form.__name__):
                    step = rng.choice([0.001, 0.01])
                    saved = {
                        log: form(timed(lines, step, end - datetime.timedelta(seconds=step * (len(lines) - 1))))
                        for log, lines in logs.items()
                    }
                    self.assert_same(files, saved, expect)
                    tried += 1
        self.assertGreater(tried, 500 // THIN)

    def test_newest_first(self):
        """A viewer stamps each line. A log of under three lines shows no direction, and a pasted terminal has none."""
        for name, files, logs, report, _ in self.each_case(1):
            with self.subTest(name):
                start = self.end_of(files, report)
                stamped = {
                    log: [f"{iso(time)} {line}" for time, line in timed(lines, 0.001, start)]
                    for log, lines in logs.items()
                    if len(lines) > 2 and not re.search(r"[$#] [a-z]", "\n".join(lines))
                }
                forwards = diagnose({**files, **{log: text_of(lines).encode() for log, lines in stamped.items()}})
                verdict = forwards["verdict"]
                expect = {key: verdict[key] for key in ("node", "pci", "rank")} | {"xids": xids_of(forwards)}
                backwards = {log: text_of(lines[::-1]) for log, lines in stamped.items()}
                self.assert_same(files, backwards, {"cause": [verdict["cause"]], **expect})

    def test_wrapped(self):
        """A terminal and fold -s lose nothing, so every file is wrapped. Mail drops blanks, which ruins a table."""
        for name, files, logs, report, expect in self.each_case(2):
            formats = {entry["file"].removeprefix("input/"): set(entry["formats"]) for entry in report["inputs"]}
            untabled = [log for log in logs if formats[log] <= {"job_log", "kernel_log"}]
            for wrap, names in [(as_terminal, files), (as_fold, files), (as_mail, untabled)]:
                with self.subTest(name, wrap=wrap.__name__):
                    # A quote ends with its row, which may be in the middle of the words that a case asks for.
                    expect.pop("quotes", None)
                    self.assert_same(files, {it: wrapped(files[it].decode(), wrap) for it in names}, expect)


class Tables(VerdictTest):
    def test_rows_that_are_as_wide_as_each_other_are_not_wrapped(self):
        table = """
            JobID           JobName       User      State   ExitCode               Start                 End    Elapsed  Timelimit   NodeList$
            ------------ ---------- ---------- ---------- ---------- ------------------- ------------------- ---------- ---------- ----------$
            535304            sweep     user64    TIMEOUT        0:0 2026-05-24T15:03:16 2026-05-25T03:03:16   12:00:00   12:00:00       host002$
            535304.batch      batch             CANCELLED       0:15 2026-05-24T15:03:16 2026-05-25T03:03:16   12:00:00                  host002$
        """
        self.verdict(table.replace("$", " "), "time_limit")
