"""`gpuwhy run` is transparent, warns early, and explains a failure."""

import json
import os
import pty
import signal
import subprocess
import sys

from live.base import LiveTest
from live.node import BINARY, xid_text

OOM = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB. GPU 0 has a total capacity of 79.15 GiB"
REPORT = """\
========= Invalid __global__ write of size 4 bytes
=========     at scatter(float *, int)+0x70 in /src/scatter.cu:12
=========     by thread (0,0,0) in block (9,0,0)
========= ERROR SUMMARY: 1 error"""


class Run(LiveTest):
    def start(self, script, *flags, **options):
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen([BINARY, "run", *flags, "--", "bash", "-c", script], env=self.node.env, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def verdict_of(self, script, *flags):
        done = self.node.run("run", *flags, "--format", "json", "-o", "report.json", "--", "bash", "-c", script)
        return done, json.loads((self.node.folder / "report.json").read_text())["verdict"]

    def warning_of(self, script):
        """The command goes on until it has been warned of."""
        process = self.start(f"{script}; read -r", stdout=subprocess.DEVNULL)
        warning = process.stderr.readline().decode()
        process.stdin.write(b"\n")
        process.stdin.flush()
        self.assertEqual(process.wait(), 0)
        return warning

    def test_bytes_pass_through_untouched(self):
        data = os.urandom(30_000_000)
        done = subprocess.run(
            [BINARY, "run", "--", "bash", "-c", "cat; printf 'no end' >&2"],
            input=data,
            env=self.node.env,
            capture_output=True,
            check=True,
        )
        self.assertEqual((done.stdout == data, done.stderr), (True, b"no end"))

    def test_arguments_and_statuses(self):
        self.assertEqual(
            self.node.run("run", "--", "printf", "%s|", "--help", "[a,b]", "", "run", "--", "x y").stdout,
            "--help|[a,b]||run|--|x y|",
        )
        for command, status in [
            (["bash", "-c", "exit 42"], 42),
            (["bash", "-c", "kill -SEGV $$"], -signal.SIGSEGV),
            (["no-such-program"], 127),
            (["/etc/passwd"], 126),
        ]:
            self.assertEqual(self.node.run("run", "--", *command).returncode, status)

    def test_signals_reach_the_command(self):
        process = self.start("trap 'echo saving' USR1; trap 'exit 7' TERM; echo ready; while :; do sleep 0.05; done")
        self.assertEqual(process.stdout.readline(), b"ready\n")
        process.send_signal(signal.SIGUSR1)
        self.assertEqual(process.stdout.readline(), b"saving\n")
        process.terminate()
        self.assertEqual((process.wait(), process.stderr.read()), (7, b""))

    def test_a_signal_to_the_group_is_not_doubled(self):
        counter = "import signal as s; s.pthread_sigmask(s.SIG_BLOCK, [s.SIGUSR1, s.SIGUSR2]); print(flush=True)\n"
        counter += "while True: print(s.sigwait([s.SIGUSR1, s.SIGUSR2]).name, flush=True)"
        process = self.start(f"sleep 1; exec {sys.executable} -c '{counter}'", start_new_session=True)
        process.stdout.readline()
        for _ in range(3):
            os.killpg(process.pid, signal.SIGUSR1)
            self.assertEqual(process.stdout.readline(), b"SIGUSR1\n")
            process.send_signal(signal.SIGUSR2)
            self.assertEqual(process.stdout.readline(), b"SIGUSR2\n")

    def test_a_terminal_stays_one(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.assertEqual(self.start("[ -t 1 ] && [ -t 2 ] && echo yes", stdout=theirs, stderr=theirs).wait(), 0)
        os.close(theirs)
        self.assertEqual(os.read(ours, 100), b"yes\r\n")

    def test_a_reader_that_leaves_and_a_child_that_stays(self):
        process = self.start("exec yes")
        process.stdout.readline()
        process.stdout.close()
        process.stdout = None
        self.assertEqual(process.wait(), -signal.SIGPIPE)
        self.assertEqual(self.start("cat <&0 & echo done").wait(), 0)

    def test_the_verdict_follows_a_failure_and_keeps_the_line_numbers(self):
        done, verdict = self.verdict_of(
            f"yes filler filler filler filler | head -n 1000000; sleep 0.3; echo '{OOM}' >&2; exit 1"
        )
        self.assertEqual(
            (done.returncode, verdict["cause"], verdict["evidence"][0]["line"]), (1, "cuda_oom", 1_000_001)
        )
        self.assertRegex(
            self.node.run("run", "--", "bash", "-c", f"echo '{OOM}'; exit 1").stderr,
            "JOB +The job ran out of GPU memory",
        )

    def test_the_node_is_examined_too(self):
        (self.node.folder / "line").write_text(self.node.line(xid_text(3, 79), ago=-1))
        _, verdict = self.verdict_of(
            "sleep 1; cat line >> kern.log; echo 'RuntimeError: CUDA error: unspecified launch failure'; exit 1"
        )
        self.assertEqual((verdict["cause"], verdict["confidence"]), ("gpu_off_bus", "high"))

    def test_what_the_command_never_touched_is_not_its_cause(self):
        self.node.say(xid_text(1, 31, self.node.start_job(7, gpu=1)), ago=120)
        self.node.script(5, repair_failed=1)
        _, verdict = self.verdict_of("echo bad config; exit 2")
        self.assertEqual(
            (verdict["cause"], verdict["evidence"][0]["means"]), ("inconclusive", "The command exited with status 2.")
        )
        self.assertIn("signal 9 (Killed)", self.verdict_of("kill -9 $$")[1]["summary"])

    def test_the_commands_flags_are_never_taken(self):
        for words in (["false", "-o", "data"], ["python3", "-c", "1"], ["--"], ["echo", "--", "x"]):
            done = self.node.run("run", *words)
            self.assertEqual((done.returncode, "after --" in done.stderr), (2, True), done.stderr)
        self.assertFalse((self.node.folder / "data").exists())

    def test_a_slip_in_the_sites_config_stops_no_job(self):
        self.node.config.write_text("version: 1\nnode: {kernal_log: x}\n")
        done = self.node.run("run", "--", "echo", "hi")
        self.assertEqual((done.returncode, done.stdout, "kernal_log" in done.stderr), (0, "hi\n", True))

    def test_nan_is_warned_of(self):
        self.assertIn(
            "nan_loss",
            self.warning_of(
                "for i in 1 2 3; do echo step $i loss 2.$i; done; for i in 4 5 6; do echo step $i loss nan; done"
            ),
        )

    def test_sockets_beside_rdma_are_warned_of(self):
        self.node.write("sys/class/infiniband/mlx5_0/ports/1/state", "4: ACTIVE")
        lines = [
            "gpu-07:11:11 [0] NCCL INFO Using network Socket",
            "gpu-07:11:11 [0] NCCL INFO Channel 00/0 : 0[0] -> 8[0] [send] via NET/Socket/0",
        ]
        self.assertIn("nccl_socket_fallback", self.warning_of("; ".join(f"echo '{line}'" for line in lines)))

    def test_a_leak_and_starvation_are_warned_of(self):
        self.assertIn(
            "memory_leak",
            self.warning_of("for i in $(seq 60); do echo step $i loss 2.5 gpu_mem $((20000 + 300 * i))MiB; done"),
        )
        self.assertIn(
            "data_starvation",
            self.warning_of(
                "for i in $(seq 60); do w=$((i % 3 ? 0 : 4)); echo step $i loss 2.5 step_time $w.50s data_time $w.01s; done"
            ),
        )

    def test_its_own_gpus_are_sampled(self):
        script = "echo \"2 pids $$:9000\" >> scenario; echo '5 pids 1:9000' >> scenario; sleep 13; exit 1"
        self.node.run("run", "-o", "report.json", "--format", "json", "--", "bash", "-c", script)
        inputs = json.loads((self.node.folder / "report.json").read_text())["inputs"]
        self.assertIn("samples.jsonl", [row["file"] for row in inputs])

    def test_memcheck_is_folded_in(self):
        """The tool needs a GPU, so this stands in for it."""
        tool = self.node.folder / "compute-sanitizer"
        tool.write_text(
            f"#!{sys.executable}\nimport os, sys\nat = sys.argv.index('--log-file')\n"
            f"open(sys.argv[at + 1].replace('%p', '9'), 'w').write({REPORT!r} + '\\n')\nos.execvp(sys.argv[at + 2], sys.argv[at + 2:])\n"
        )
        tool.chmod(0o755)
        self.node.env["CUDA_HOME"] = "/none"
        self.node.env["PATH"] = "/usr/bin:/bin"
        self.assertIn("needs compute-sanitizer", self.node.run("run", "--memcheck", "--", "true").stderr)
        self.node.env["PATH"] += f":{self.node.folder}"
        done, verdict = self.verdict_of("echo $PYTORCH_NO_CUDA_MEMORY_CACHING", "--memcheck")
        self.assertEqual((done.returncode, done.stdout, verdict["cause"]), (0, "1\n", "illegal_memory_access"))
        self.assertIn("scatter.cu:12", verdict["actions"][0]["why"])
