"""A real Prometheus and a real VictoriaMetrics, loaded with simulated cases, give the verdicts that the files give."""

import json
import re

import simulate
from harness import BINARY, VerdictTest, diagnose, write_files
from real.sandbox import Sandbox, require
from telemetry import RESTING, after, node, openmetrics, sacct, stamp, waste

KINDS = [
    *("a-gpu-vanishes", "one-gpu-runs-hot", "power-brake", "one-rank-lags-with-ecc", "nvlink-errors-climb"),
    *("memory-climbs", "hung-at-full-utilisation", "fabric-idle-ethernet-full", "starved-by-cpu", "starved-by-disk"),
    *("held-and-unused", "one-gpu-works-while-the-rest-wait", "steady", "counters-start-again", "blank-values"),
]
PROMETHEUS, VICTORIA = "http://127.0.0.1:19090", "http://127.0.0.1:18428"
STRICT, SIGNED = "https://localhost:19091", "http://127.0.0.1:18427"
PASSWORD, BCRYPT = "sesame", "$2b$04$abcdefghijklmnopqrstuuinwY/tkBVrn3xrxQI/TgnMHhkvl85RW"

# Two days of three nodes, long before the simulated cases.
DAYS = {"hours": -24 * 398, "since": -24 * 400, "step": 120}
FLEET = [
    *node("fleet1", "71", span=DAYS, GPU_UTIL=after(-24 * 399, 100, 0)),
    *node("fleet2", {"pod": "tune-0", "namespace": "ml"}, span=DAYS, odd={"SM_CLOCK": 990, "GPU_TEMP": 91}),
    *node("fleet3", None, span=DAYS, **RESTING, FB_USED=0),
]
FLEET_TIME = ("--since", stamp(DAYS["since"] * 3600) + "Z", "--until", stamp(DAYS["hours"] * 3600) + "Z")


def window(metrics):
    times = [float(time) for time in re.findall(rb"(?m)^[^#].* (\S+)$", metrics)]
    return int(min(times)), int(max(times))


def apart_cases():
    """A draw of each kind whose hours are no other's, so that the time picks it."""
    cases, taken = {}, []
    for kind in KINDS:
        for seed in range(100):
            files, expect = simulate.draw(kind, seed, dense=True)
            start, end = window(files["metrics.om"])
            if all(end + 3600 < a or b + 3600 < start for a, b in taken):
                break
        taken.append((start, end))
        cases[kind] = (files, expect, ("--since", start, "--until", end))
    return cases


class Servers(VerdictTest):
    @classmethod
    def setUpClass(cls):
        require("prometheus", "promtool", "victoria-metrics", "vmauth", "curl", "openssl")
        box = cls.box = Sandbox(cls.addClassCleanup)
        cls.cases = apart_cases()
        loads = {kind: files["metrics.om"] for kind, (files, _, _) in cls.cases.items()} | {"fleet": openmetrics(FLEET)}
        box.start(
            "victoria",
            "victoria-metrics",
            "-httpListenAddr=127.0.0.1:18428",
            "-storageDataPath=vm",
            "-retentionPeriod=100y",
        )
        box.wait_for("VictoriaMetrics", lambda: box.attempt("curl", "-sf", f"{VICTORIA}/health").returncode == 0)
        for name, metrics in loads.items():
            write_files(
                box.folder,
                {f"{name}.om": metrics, f"{name}.prom": re.sub(rb"(?m)^([^#].* \d+)(?:\.0*)?$", rb"\g<1>000", metrics)},
            )
            box.run("promtool", "tsdb", "create-blocks-from", "openmetrics", "-q", f"{name}.om", "data")
            box.run("curl", "-sf", "--data-binary", f"@{name}.prom", f"{VICTORIA}/api/v1/import/prometheus")
        box.run("cp", "-r", "data", "strict-data")

        box.write("prometheus.yml", "global: {query_log_file: queries.log}")
        box.write("strict.yml", "{}")
        box.write(
            "web.yml",
            "tls_server_config: {cert_file: tls.crt, key_file: tls.key}",
            f"basic_auth_users: {{ann: '{BCRYPT}'}}",
        )
        box.write("vmauth.yml", f"users: [{{bearer_token: t0ken, url_prefix: '{VICTORIA}'}}]")
        box.write("password", PASSWORD)
        box.write("token", "t0ken")
        certificate = "req -x509 -newkey rsa:2048 -nodes -keyout tls.key -out tls.crt -subj /CN=localhost"
        box.run("openssl", *certificate.split(), "-addext", "subjectAltName=DNS:localhost")
        common = ("prometheus", "--storage.tsdb.retention.time=100y", "--storage.tsdb.max-block-duration=2h")
        box.start(
            "prometheus",
            *common,
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
            "--web.listen-address=127.0.0.1:19090",
        )
        box.start(
            "strict",
            *common,
            "--config.file=strict.yml",
            "--storage.tsdb.path=strict-data",
            "--web.listen-address=127.0.0.1:19091",
            "--web.config.file=web.yml",
            "--query.max-samples=3000",
        )
        box.start("vmauth", "vmauth", "-auth.config=vmauth.yml", "-httpListenAddr=127.0.0.1:18427")
        for url in (f"{PROMETHEUS}/-/ready", f"{STRICT}/-/ready", f"{SIGNED}/health"):
            box.wait_for(url, lambda url=url: box.attempt("curl", "-skf", "-u", f"ann:{PASSWORD}", url).returncode == 0)
        rows = sum(len(re.findall(rb"(?m)^[^#\n]", metrics)) for metrics in loads.values())
        box.wait_for("the import", lambda: cls.stored_rows() >= rows * 0.999)

    @classmethod
    def stored_rows(cls):
        cls.box.run("curl", "-sf", f"{VICTORIA}/internal/force_flush")
        counts = re.findall(
            r'(?m)^vm_rows\{type="storage/\w+"\} (\d+)', cls.box.run("curl", "-sf", f"{VICTORIA}/metrics")
        )
        return sum(map(int, counts))

    def ask(self, command, url, *flags):
        return json.loads(self.box.run(BINARY, command, "--format", "json", "--prometheus", url, *flags))

    def queries_of(self, action):
        log = self.box.folder / "queries.log"
        before = log.stat().st_size if log.exists() else 0
        result = action()
        return result, "\n".join(json.loads(line)["params"]["query"] for line in log.read_bytes()[before:].splitlines())

    def test_each_server_gives_the_files_verdict(self):
        for kind, (files, expect, time) in self.cases.items():
            from_file = diagnose(files)["verdict"]
            beside = {name: data for name, data in files.items() if name != "metrics.om"}
            write_files(self.box.folder / kind, beside)
            for url in (PROMETHEUS, VICTORIA):
                with self.subTest(kind, url=url):
                    report = self.ask("diagnose", url, *time, *([kind] if beside else []))
                    self.assert_expected(report, expect)
                    for key in ("cause", "owner", "node", "pci", "rank", "job"):
                        self.assertEqual(report["verdict"][key], from_file[key], key)

    def test_by_job_node_and_gpu(self):
        write_files(self.box.folder, {"sacct.txt": sacct(("73", "bo", "RUNNING", DAYS["since"], None, "fleet3", 4))})
        for url in (PROMETHEUS, VICTORIA):
            for flags, cause in (
                (("--job", "71"), "idle_allocation"),
                (("--job", "tune"), "thermal_throttle"),
                (("--job", "73", "sacct.txt"), "idle_allocation"),
                (("--node", "fleet3"), "healthy"),
                (("--gpu", "GPU-fleet2-1"), "thermal_throttle"),
                (("--node", "fleet2", "--gpu", "0"), "healthy"),
                (("--job", "72"), "inconclusive"),
                (("--node", "fleet"), "inconclusive"),
                (("--job", '"} or up{a="\\'), "inconclusive"),
            ):
                with self.subTest(url, flags=flags):
                    report = self.ask("diagnose", url, *FLEET_TIME, *flags)
                    self.assertEqual(report["verdict"]["cause"], cause)
                    self.assertEqual(len(report["gpus"]), 0 if cause == "inconclusive" else 4)

    def test_it_fetches_what_the_open_hypotheses_need(self):
        def fetched(kind, *flags):
            return self.queries_of(lambda: self.ask("diagnose", PROMETHEUS, *self.cases[kind][2], *flags))[1]

        host_load = "node_cpu|node_disk"
        self.assertRegex(fetched("starved-by-disk"), host_load)
        self.assertNotRegex(fetched("nvlink-errors-climb"), host_load + "|FB_FREE")
        self.assertIn("NVLINK", fetched("nvlink-errors-climb"))
        self.assertNotIn("NVLINK", fetched("nvlink-errors-climb", "--symptom", "idle"))

    def test_waste_from_points_and_from_the_servers_sums(self):
        from_file = waste({"metrics": openmetrics(FLEET)})["total"]
        for url in (PROMETHEUS, VICTORIA):
            for step, reach in ((), 0.5), (("--step", "4h"), 2.5):  # The sums leave out a pause's first half hour.
                with self.subTest(url, step=step):
                    report, queries = self.queries_of(
                        lambda url=url, step=step: self.ask("waste", url, *FLEET_TIME, *step)
                    )
                    self.assertEqual("sum by" in queries, bool(step) and url == PROMETHEUS)
                    self.assertEqual({row["job"] for row in report["by_job"]}, {"71", "tune"})
                    for key in ("held_gpu_hours", "idle_gpu_hours", "slowdown_gpu_hours"):
                        self.assertAlmostEqual(report["total"][key], from_file[key], delta=reach, msg=key)
                    self.assertAlmostEqual(report["total"]["utilisation"], from_file["utilisation"], delta=0.01)

    def test_more_points_than_one_query_may_have(self):
        report = self.ask("diagnose", PROMETHEUS, *FLEET_TIME, "--job", "tune", "--step", "10s")
        self.assertEqual(report["verdict"]["figures"]["slowdown"], 2)

    def test_tls_basic_authentication_and_a_limit_on_samples(self):
        trusted = ("--prometheus-ca", "tls.crt")
        signed = ("--prometheus-user", "ann", "--prometheus-password-file", "password")
        report = self.ask("diagnose", STRICT, *FLEET_TIME, *trusted, *signed, "--job", "tune")
        self.assertEqual(report["verdict"]["cause"], "thermal_throttle")
        report = self.ask("diagnose", SIGNED, *FLEET_TIME, "--prometheus-token-file", "token", "--job", "tune")
        self.assertEqual(report["verdict"]["cause"], "thermal_throttle")
        for url, flags, message in (
            (STRICT, signed, "not trusted"),
            (STRICT.replace("localhost", "127.0.0.1"), (*trusted, *signed), "for another name"),
            (STRICT, trusted, "refuses the request (HTTP 401"),
            (SIGNED, ("--prometheus-token-file", "password"), "HTTP 40"),
            (PROMETHEUS + "/graph", (), "does not answer as Prometheus does"),
            ("http://127.0.0.1:19099", (), "cannot be reached"),
        ):
            with self.subTest(message):
                done = self.box.attempt(BINARY, "diagnose", "--prometheus", url, *FLEET_TIME, *flags)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn(message, done.stderr)
