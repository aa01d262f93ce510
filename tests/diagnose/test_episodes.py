"""What ended a job, by the shape of its log: launches, what was outlived, stops, and whose an exception is."""

from harness import VerdictTest, diagnose

OOM = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 6.00 GiB."


def traceback(exception, function="<module>"):
    return (
        f'Traceback (most recent call last):\n  File "/w/train.py", line 12, in {function}\n    go()\n'
        f'  File "/v/site-packages/lib/io.py", line 7, in go\n    fetch()\n{exception}\n'
    )


def chain(*exceptions):
    link = "\nDuring handling of the above exception, another exception occurred:\n\n"
    return link.join([*(traceback(inner, "load") for inner in exceptions[:-1]), traceback(exceptions[-1])])


def steps(first, last):
    return "".join(f"step {step} | loss 1.{step}\n" for step in range(first, last + 1))


def served(first, last):
    return "".join(f"2026-03-04 03:{n:02}:00 INFO tile {n} rendered in {n + 3} ms\n" for n in range(first, last + 1))


class Health(VerdictTest):
    def test_the_log_of_a_program_that_no_rule_knows_is_understood(self):
        report = diagnose({"log": served(1, 9)})
        self.assertEqual((report["verdict"]["cause"], report["inputs"][0]["formats"]), ("healthy", ["log"]))
        self.assertIn("tile 9", report["verdict"]["evidence"][0]["quote"])

    def test_text_that_is_no_log_is_not_healthy(self):
        for text in ("Dear all,\nthe cluster is slow.\nRegards\n", "2026-03-04 03:00:00 1 2 3\n" * 9):
            self.assertIn("Nothing", self.verdict(text, "inconclusive")["summary"])

    def test_an_error_needs_work_after_it(self):
        error = "2026-03-04 03:10:00 ERROR the tile store has no quorum\n"
        verdict = self.verdict(served(1, 9) + error, "inconclusive", owner=["unknown"])
        self.assertIn("the tile store has no quorum", verdict["summary"])
        self.verdict(served(1, 9) + error + served(11, 15), "healthy")

    def test_what_ranks_print_as_they_leave_is_no_work(self):
        epilogue = "".join(f"GPU {gpu}: peak memory {gpu}.5 GiB\n" for gpu in range(8))
        self.verdict(steps(1, 9) + "FATAL: no quorum\n" + epilogue, "inconclusive")
        self.verdict(steps(1, 9) + OOM + "\n" + epilogue, "cuda_oom")

    def test_a_log_that_ends_in_frames(self):
        frame = '  File "/w/train.py", line 12, in main\n'
        self.verdict(steps(1, 9) + frame * 3, "inconclusive")
        self.verdict(steps(1, 9) + frame * 3 + steps(10, 11), "healthy")

    def test_an_ending_that_sounds_harmless(self):
        for line in ("Training finished, return code 1", "WARNING cannot reach the coordinator, exiting"):
            with self.subTest(line):
                self.verdict(steps(1, 9) + line + "\n", "inconclusive")

    def test_a_label_is_followed_to_its_message(self):
        verdict = self.verdict(steps(1, 9) + "Fatal error:\n3 particles left their cell\n", "inconclusive")
        self.assertIn("Fatal error: 3 particles left their cell", verdict["summary"])

    def test_a_mention_of_failure_is_none(self):
        for line in (
            "0 errors, 0 failed",
            "test error: 0.031",
            "timeout=1800 fail_fast=False",
            "wrote /out/failed_cases/list.json",
            "WARNING: could not find a font",
        ):
            with self.subTest(line):
                self.verdict(steps(1, 9) + line + "\n", "healthy")

    def test_the_last_words_of_a_script_beside_the_log_do_not_count(self):
        self.verdict({"log": steps(1, 9), "notes.txt": "The last try failed.\n"}, "healthy")

    def test_an_error_far_above_the_end_still_counts(self):
        frames = "".join(f"frame #{n}: mesh::run() + 0x{n:x} (0x7f00000000{n:02x} in libmesh.so)\n" for n in range(250))
        self.assertIn(
            "no quorum", self.verdict(steps(1, 99) + "FATAL: no quorum\n" + frames, "inconclusive")["summary"]
        )

    def test_an_unknown_error_long_before_the_timeouts_is_the_suspect(self):
        verdict = self.verdict(
            steps(1, 9)
            + "[rank3]: 2026-03-04 03:00:00 FATAL no quorum\n"
            + "[rank0]: 2026-03-04 03:10:00 Watchdog caught collective operation timeout\n",
            "inconclusive",
            rank=3,
        )
        self.assertIn("no quorum", verdict["summary"])


class Launches(VerdictTest):
    def test_a_first_line_that_comes_again_begins_a_launch(self):
        start = "loading the corpus from disk\n"
        report = diagnose({"log": start + traceback(OOM) + start + traceback("KeyError: 'x'")})
        self.assertEqual(report["verdict"]["cause"], "script_error")
        self.assertEqual([(f["cause"], f["severity"]) for f in report["other_findings"]], [("cuda_oom", "info")])

    def test_a_line_that_says_nothing_of_starting_needs_the_second_too(self):
        first, second = "the corpus has 9 parts\n", "the tokenizer is cached\n"
        self.verdict(first + second + traceback(OOM) + first + traceback("KeyError: 'x'"), "cuda_oom")
        self.verdict(first + second + traceback(OOM) + first + second + traceback("KeyError: 'x'"), "script_error")

    def test_not_where_every_rank_prints_it(self):
        start = "loading the corpus from disk\n"
        self.verdict(start * 3 + traceback(OOM) + start + traceback("KeyError: 'x'"), "cuda_oom")

    def test_a_start_after_a_pause(self):
        again = "2026-03-05 09:00:00 INFO starting with 4 workers\n"
        self.verdict(served(1, 3) + traceback(OOM) + again + traceback("KeyError: 'x'"), "script_error")

    def test_a_launcher_that_starts_long_after_a_crash(self):
        launcher = "W0304 03:30:00.000000 9 run.py:793] Setting OMP_NUM_THREADS environment variable\n"
        self.verdict(served(1, 3) + traceback(OOM) + launcher + traceback("KeyError: 'x'"), "script_error")

    def test_the_work_of_another_service_is_no_recovery(self):
        def by(prefix, text):
            return "".join(prefix + line for line in text.splitlines(keepends=True))

        for form in ("{}-1  | ", "[pod/{}-0/main] ", "Mar 04 10:00:00 n1 {}[100]: "):
            with self.subTest(form):
                died = by(form.format("llm"), steps(1, 3) + traceback(OOM))
                self.verdict(died + by(form.format("embed"), steps(4, 60)), "cuda_oom")
                self.verdict(died + by(form.format("llm"), steps(4, 60)), "healthy")

    def test_the_same_command_typed_again(self):
        command = "al@n1:~$ python train.py\n"
        self.verdict(command + traceback(OOM) + command + traceback("KeyError: 'x'"), "script_error")
        self.verdict(command + traceback(OOM) + command + steps(1, 2), "healthy")

    def test_lines_after_a_hole_are_of_the_process_whose_file_was_truncated(self):
        self.verdict((traceback(OOM) + "\0" * 900 + steps(1, 99)).encode(), "cuda_oom")


class Outlived(VerdictTest):
    TOO_OLD = "x.py:1: UserWarning: CUDA initialization: The NVIDIA driver on your system is too old\n"

    def test_a_warning_explains_only_what_is_about_gpus(self):
        self.verdict(self.TOO_OLD + traceback("KeyError: 'x'"), "script_error")
        self.verdict(self.TOO_OLD + traceback("RuntimeError: the ledger is closed"), "inconclusive")
        self.verdict(self.TOO_OLD + traceback("ValueError: bf16 needs a GPU"), "driver_too_old")
        self.verdict(self.TOO_OLD, "driver_too_old")

    def test_a_traceback_logged_as_a_warning(self):
        warned = "2026-03-04 03:00:00 WARNING no optional kernels\n" + traceback("ImportError: fast", "probe")
        self.verdict(steps(1, 3) + warned, "healthy")
        self.assertIn("KeyError", self.verdict(warned + traceback("KeyError: 'x'"), "script_error")["summary"])

    def test_an_uncaught_exception_below_a_warning_is_none(self):
        self.verdict("2026-03-04 03:00:00 WARNING few workers\n" + traceback("KeyError: 'x'"), "script_error")

    def test_a_caught_exception_long_before_the_fatal_one(self):
        setup = "".join(f"built the {part * 3} index\n" for part in "abcdefghijklmn")
        verdict = self.verdict(
            traceback("ImportError: fast", "probe") + setup + traceback("TypeError: odd"), "script_error"
        )
        self.assertIn("TypeError", verdict["summary"])

    def test_a_discarded_candidate_blames_nobody_and_proves_no_health(self):
        dropped = "RuntimeError: tile shape too large\nIgnoring this choice.\n"
        self.verdict(dropped, "inconclusive", actions_never=["fix_job"])
        self.verdict(dropped + steps(1, 3), "healthy")


class Stops(VerdictTest):
    def test_ctrl_c_says_where_the_job_stood(self):
        verdict = self.verdict(steps(1, 9) + "^C" + traceback("KeyboardInterrupt"), "stopped", owner=["none"])
        self.assertIn("/w/train.py:12", verdict["evidence"][0]["means"])

    def test_errors_of_stopping_are_none(self):
        log = steps(1, 9) + chain("asyncio.exceptions.CancelledError", "KeyboardInterrupt")
        self.verdict(log + traceback("BrokenPipeError: [Errno 32] Broken pipe", "send") + "exit code: 130\n", "stopped")

    def test_a_failure_before_the_stop_is_the_answer(self):
        self.verdict(steps(1, 9) + traceback(OOM) + traceback("KeyboardInterrupt"), "cuda_oom")

    def test_the_scheduler_s_reason_outranks_the_signal(self):
        limit = "slurmstepd: error: *** JOB 7 ON n0 CANCELLED AT 2026-03-04T02:05:10 DUE TO TIME LIMIT ***\n"
        self.verdict(steps(1, 9) + "Received SIGTERM, exiting gracefully\n" + limit, "time_limit")

    def test_a_job_that_works_on_was_not_stopped(self):
        self.verdict(steps(1, 9) + "KeyboardInterrupt\n" + steps(10, 19), "healthy")

    def test_a_stop_does_not_explain_a_hang(self):
        log = steps(1, 9) + traceback("KeyboardInterrupt")
        self.verdict(log, "inconclusive", "--symptom", "hung")
        self.verdict(log, "stopped", "--symptom", "crashed")


class Blame(VerdictTest):
    def test_by_the_kind_of_exception(self):
        for cause, owner, exception in [
            ("script_error", "job", "KeyError: 'timeout'"),
            ("script_error", "job", "RuntimeError: mat1 and mat2 shapes cannot be multiplied (8x3 and 4x2)"),
            ("script_error", "job", "requests.exceptions.HTTPError: 404 Client Error: Not Found for url: https://x"),
            ("service_unreachable", "platform", "socket.gaierror: [Errno -2] Name or service not known"),
            ("service_unreachable", "platform", "store.ClientError: An error occurred (503) when calling GetObject"),
            ("inconclusive", "unknown", "ValueError: timed out waiting for the lease"),
            ("inconclusive", "unknown", "socket.timeout: timed out"),
            ("inconclusive", "unknown", "RuntimeError: the ledger is closed"),
            ("inconclusive", "unknown", "_queue.Empty"),
            ("inconclusive", "unknown", "requests.exceptions.JSONDecodeError: Expecting value"),
            ("script_error", "job", "botocore.errorfactory.NoSuchKey: An error occurred (NoSuchKey) when calling"),
        ]:
            with self.subTest(exception):
                verdict = self.verdict(steps(1, 3) + traceback(exception), cause, owner=[owner])
                self.assertIn(exception, verdict["summary"])

    def test_a_device_that_is_not_there_is_no_mistake(self):
        self.verdict(traceback("PermissionError: [Errno 13] Permission denied: '/dev/nvidia0'"), "gpu_not_visible")

    def test_an_unknown_exception_says_where_it_was_raised(self):
        verdict = self.verdict(traceback("RuntimeError: the ledger is closed"), "inconclusive")
        self.assertIn("/v/site-packages/lib/io.py:7", verdict["evidence"][0]["means"])
        self.assertIn("/w/train.py:12", verdict["actions"][0]["why"])

    def test_wrappers_are_unwrapped_to_the_first_cause(self):
        dns = "socket.gaierror: [Errno -3] Temporary failure in name resolution"
        self.verdict(chain(dns, "ValueError: the data set cannot be built"), "service_unreachable")
        self.verdict(chain("KeyError: 'cache'", dns), "service_unreachable")
        verdict = self.verdict(chain("KeyError: 'x'", "RuntimeError: the trainer gave up"), "script_error")
        self.assertEqual(
            [proof["quote"] for proof in verdict["evidence"]], ["KeyError: 'x'", "RuntimeError: the trainer gave up"]
        )

    def test_a_traceback_whose_header_alone_has_a_prefix(self):
        self.verdict(
            "[2026-03-04 03:00:00 TP3] Scheduler hit an exception: " + traceback("KeyError: 'x'"), "script_error"
        )

    def test_an_exception_group(self):
        group = (
            "  + Exception Group Traceback (most recent call last):\n"
            '  |   File "/w/serve.py", line 3, in <module>\n'
            "  | ExceptionGroup: unhandled errors in a TaskGroup (1 sub-exception)\n"
            "  +-+---------------- 1 ----------------\n"
            "    | Traceback (most recent call last):\n"
            '    |   File "/w/serve.py", line 9, in work\n'
            "    | KeyError: 'x'\n"
        )
        self.verdict(group, "script_error")

    def test_a_headline_goes_on_to_the_line_that_matters(self):
        exception = (
            'RuntimeError: Error(s) in loading state_dict for Net:\n\tMissing key(s) in state_dict: "head.bias".'
        )
        self.assertIn('"head.bias"', self.verdict(traceback(exception), "script_error")["summary"])
