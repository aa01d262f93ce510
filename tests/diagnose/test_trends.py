"""The edges of the hypotheses that judge series, on exact inputs."""

from harness import VerdictTest, actions_of, diagnose
from telemetry import RESTING, after, gpu, node, reply, sacct, series, stamp


def metrics(*parts, **files):
    return {"metrics.json": reply([it for part in parts for it in part]), **files}


def stops(hours):
    return {"GPU_UTIL": after(hours, 98, 0), "POWER_USAGE": after(hours, 600, 110)}


def steps(count, line, seconds=60):
    return "".join(f"[{stamp(i * seconds, '%Y-%m-%d %H:%M:%S')}] {line(i)}\n" for i in range(1, count + 1))


def outcomes(report):
    return {test["cause"]: test["outcome"] for test in report["investigation"]}


class Counters(VerdictTest):
    def test_an_old_count_is_no_fault_however_large(self):
        old = {"ECC_SBE_VOL_TOTAL": 5e6, "PCIE_REPLAY_COUNTER": 80_000, "ECC_DBE_VOL_TOTAL": 2, "XID_ERRORS": 79}
        self.verdict(metrics(node(odd=old)), "healthy")

    def test_a_reset_a_brief_zero_and_a_blank_gain_nothing(self):
        for name, value in {
            "reset": after(5, 900_000, 0),
            "zero": lambda t: 0 if 3600 <= t < 4500 else 900_000,
            "blank": lambda t: 9223372036854775794 if t % 3000 == 0 else 2147483632 if t % 2100 == 0 else 4,
            "nan": lambda t: "NaN" if t % 900 == 0 else 4,
        }.items():
            with self.subTest(name):
                report = diagnose(metrics(node(odd={"ECC_SBE_VOL_TOTAL": value})))
                self.assertEqual((report["verdict"]["cause"], report["other_findings"]), ("healthy", []))

    def test_errors_are_counted_across_a_reset(self):
        climbs = {"ECC_SBE_VOL_TOTAL": lambda t: t % 18_000}
        verdict = self.verdict(metrics(node(odd=climbs)), "ecc_degrading", pci="0000:11:00")
        self.assertAlmostEqual(verdict["figures"]["errors_per_hour"], 3600, delta=100)

    def test_a_new_uncorrectable_error_is_dated(self):
        verdict = self.verdict(metrics(node(odd={"ECC_DBE_VOL_TOTAL": after(4, 1, 2)})), "ecc_uncorrectable")
        self.assertEqual((verdict["time"], verdict["outputs_suspect"]), (stamp(4 * 3600), True))

    def test_what_comes_back_after_a_long_zero_is_new(self):
        for name, value in (("ECC_DBE_VOL_TOTAL", 1), ("XID_ERRORS", 48)):
            again = {name: lambda t, value=value: 0 if 3600 <= t < 8 * 3600 else value}
            self.assertEqual(self.verdict(metrics(node(odd=again)), "ecc_uncorrectable")["time"], stamp(8 * 3600))

    def test_the_xid_gauge_counts_when_it_changes_even_under_a_new_label(self):
        labels = {"gpu": "1", "UUID": "GPU-n1-1", "Hostname": "n1", "err_code": "48"}
        xid = series("DCGM_FI_DEV_XID_ERRORS", labels, 48, since=9.8)
        verdict = self.verdict(metrics(node(), [xid]), "ecc_uncorrectable", pci="0000:11:00")
        self.assertEqual(verdict["time"], stamp(35_280))

    def test_a_gap_or_a_dead_exporter_is_no_lost_gpu(self):
        gap = {
            name: (lambda t, value=value: None if 7200 < t < 18_000 else value)
            for name, value in {"GPU_UTIL": 98, "FB_USED": 60_000, "GPU_TEMP": 60}.items()
        }
        self.verdict(metrics(node(odd=gap)), "healthy")
        self.verdict(metrics(node(), node("n2", span={"hours": 5})), "healthy")

    def test_series_that_end_ask_for_proof_before_the_reboot(self):
        lost = gpu(3, labels={"hpc_job": "7"}, span={"hours": 6})
        verdict = self.verdict(metrics(node(count=3), lost), "gpu_off_bus", pci="0000:13:00")
        self.assertEqual((verdict["confidence"], verdict["actions"][0]["action"]), ("medium", "gather_evidence"))


class Clocks(VerdictTest):
    def test_rest_a_light_load_and_a_power_limit_are_no_power_brake(self):
        falls = {"SM_CLOCK": after(5, 1980, 345), "POWER_USAGE": after(5, 600, 70)}
        self.verdict(metrics(node(GPU_UTIL=None, **falls)), "healthy")
        self.verdict(metrics(node(GPU_UTIL=after(5, 98, 35), **falls)), "healthy")
        self.verdict(metrics(node(SM_CLOCK=after(5, 1980, 1005), POWER_USAGE=after(5, 690, 350))), "healthy")
        verdict = self.verdict(metrics(node(odd=falls)), "power_fault", actions_never=["drain_node"])
        self.assertEqual(verdict["actions"][0]["action"], "gather_evidence")

    def test_heat_with_nothing_to_compare_stays_open(self):
        self.assertEqual(outcomes(diagnose(metrics(node(GPU_TEMP=88, SM_CLOCK=900))))["thermal_throttle"], "open")


class Hangs(VerdictTest):
    def test_one_that_fills_the_series(self):
        self.verdict(metrics(node(GPU_UTIL=100, SM_ACTIVE=after(0.2, 0.7, 0.01))), "collective_timeout")
        throughout = metrics(node(GPU_UTIL=100, SM_ACTIVE=0.01))
        self.assertEqual(outcomes(diagnose(throughout))["collective_timeout"], "open")
        self.verdict(throughout, "collective_timeout", "--symptom", "hung")

    def test_one_that_ended_unless_it_is_routine(self):
        once = node(GPU_UTIL=100, SM_ACTIVE=lambda t: 0.02 if 2 * 3600 <= t <= 8 * 3600 else 0.7)
        self.assertEqual(self.verdict(metrics(once), "collective_timeout")["figures"]["wasted_gpu_hours"], 24)
        self.verdict(metrics(node(GPU_UTIL=100, SM_ACTIVE=lambda t: 0.02 if t // 7200 % 2 else 0.7)), "healthy")

    def test_replicas_wait_neither_for_each_other_nor_for_data(self):
        def replicas(name, **load):
            busy = [series("instance:node_cpu_utilisation:rate5m", {"instance": "n1:9100"}, 0.9)]
            pods = (gpu(i, labels={"pod": f"{name}-{i}"}, SM_ACTIVE=0.9 if i == 1 else 0.5, **load) for i in range(4))
            return metrics(busy, *pods)

        for load, cause in (({}, "straggler"), ({"GPU_UTIL": 23}, "data_starvation")):
            self.verdict(replicas("pretrain", **load), cause)
            self.verdict(replicas("vllm", **load), "healthy")


class Leaks(VerdictTest):
    # 2,000 MiB an hour, with 21,000 left after ten hours.
    LEAK = {"FB_USED": lambda t: 40_000 + t * 2000 // 3600, "FB_FREE": lambda t: 41_000 - t * 2000 // 3600}  # noqa: RUF012

    def figures(self, *flags, **files):
        return self.verdict(metrics(node(**self.LEAK), **files), "memory_leak", *flags)["figures"]

    def test_when_it_runs_out(self):
        figures = self.figures()
        self.assertAlmostEqual(figures["seconds_to_oom"], 10.5 * 3600, delta=60)
        self.assertNotIn("wasted_gpu_hours", figures)

    def test_hours_lost_with_and_without_a_checkpoint_first(self):
        job = {"sacct": sacct(("7", "ann", "RUNNING", 0, None, "n1", 4))}
        late = self.figures("--checkpoint-every", "24h", "--price", "2", **job)
        self.assertAlmostEqual(late["wasted_gpu_hours"], 4 * 20.5, delta=0.1)
        self.assertAlmostEqual(late["wasted_money"], 164, delta=0.2)
        self.assertAlmostEqual(self.figures("--checkpoint-every", "6h", **job)["wasted_gpu_hours"], 4 * 2.5, delta=0.1)

    def test_the_interval_comes_from_the_checkpoints_in_the_log_or_from_steps(self):
        log = steps(600, lambda i: f"step {i} | loss 2.1" + (f"\nsaved checkpoint at step {i}" if i % 240 == 0 else ""))
        self.assertEqual(self.figures(log=log)["checkpoint_seconds"], 4 * 3600)
        self.assertEqual(self.figures("--checkpoint-every", "100steps", log=log)["checkpoint_seconds"], 6000)

    def test_a_slow_leak_counts_once_enough_of_it_is_seen(self):
        slow = {"FB_USED": lambda t: 40_000 + t // 36, "FB_FREE": lambda t: 41_000 - t // 36}
        self.verdict(metrics(node(**slow)), "healthy")
        self.verdict(metrics(node(span={"hours": 96, "step": 3600}, **slow)), "memory_leak")

    def test_a_floor_that_rises_under_tall_teeth(self):
        for each, cause in ((500, "memory_leak"), (0, "healthy")):
            saw = node(FB_USED=lambda t, each=each: 30_000 + t // 900 * each + 15_000 * (t % 900 == 600))
            self.verdict(metrics(saw), cause)

    def test_a_leak_in_the_log_alone(self):
        self.verdict(steps(60, lambda i: f"step {i} | loss 2.1 | gpu_mem: {20 + i / 4:.2f}GiB"), "memory_leak")
        self.verdict(steps(60, lambda i: f"step {i} | loss 2.1 | gpu_mem: {20 + min(i, 9):.2f}GiB"), "healthy")
        self.verdict(steps(60, lambda i: f"step {i} | loss 2.1 | cpu_mem: {20 + i / 4:.2f}GiB"), "healthy")


class Logs(VerdictTest):
    def test_time_spent_waiting_for_data(self):
        for line in (
            "Epoch: [0][{i}/5005]\tTime 0.1 (2.000)\tData 0.0 ({data:.3f})\tLoss 6.9074 (6.9080)",
            "Epoch(train) [1][{i}/500]  lr: 1e-4  eta: 1:02:03  time: 2.0000  data_time: {data:.4f}  loss: 0.7132",
            "step {i} | loss 2.10 | step_time 2000ms | data_wait {ms}ms",
        ):
            with self.subTest(line):
                logs = [
                    steps(40, lambda i, d=d, line=line: line.format(i=i, data=d, ms=int(d * 1000))) for d in (1.5, 0.02)
                ]
                slow = self.verdict(logs[0], "data_starvation", "--symptom", "slow")
                self.assertAlmostEqual(slow["figures"]["slowdown"], 4)
                self.assertEqual(slow["confidence"], "medium")
                self.verdict(logs[1], "healthy")

    @staticmethod
    def timed(wait, work=lambda _: 0.5, end=""):
        line = "step {} | loss 2.1 | step_time {:.3f}s | data_time {:.3f}s"
        return steps(80, lambda i: line.format(i, work(i) + wait(i), wait(i))) + end

    def test_a_steady_data_timer_alone_is_only_noted(self):
        noted = diagnose({"log": self.timed(lambda i: 1.5 + i % 3 / 100)})
        self.assert_expected(noted, {"cause": ["healthy"]})
        self.assertEqual([other["cause"] for other in noted["other_findings"]], ["data_starvation"])
        finished = diagnose({"log": self.timed(lambda _: 1.5, end="Training complete\n")})
        self.assertEqual((finished["verdict"]["cause"], finished["other_findings"]), ("healthy", []))

    def test_the_series_decide_what_a_steady_data_timer_means(self):
        log = steps(80, lambda i: f"{stamp(40 * i)} step {i} | loss 2.1 | step_time 2.0s | data_time 1.5s")
        waiting = self.verdict(metrics(node(GPU_UTIL=lambda _: 25), log=log), "data_starvation")
        self.assertEqual(waiting["confidence"], "high")
        self.assertEqual(diagnose(metrics(node(), log=log))["other_findings"], [])

    def test_waits_that_lengthen_their_steps_are_starvation(self):
        def spike(i):
            return 2.0 * (i % 4 == 0)

        verdict = self.verdict(self.timed(spike), "data_starvation")
        self.assertAlmostEqual(verdict["figures"]["slowdown"], 2, delta=0.1)
        self.verdict(self.timed(spike, work=lambda i: 2.5 - spike(i)), "healthy")
        self.verdict(self.timed(lambda i: 0.1 + 1.5 * (i > 50)), "data_starvation")
        self.verdict(self.timed(lambda i: 0.1 + 1.5 * (30 < i < 45)), "healthy")

    def test_the_first_steps_of_each_epoch_always_wait(self):
        line = "Epoch: [{}]  [{}/60]  eta: 0:01:00  loss: 2.1  time: {:.4f}  data: {:.4f}"
        waits = (4.0, 0.01, 0.01)
        log = steps(90, lambda i: line.format(i // 3, i % 3 * 20, 0.5 + waits[i % 3], waits[i % 3]))
        self.verdict(log, "healthy")

    def test_steps_that_slowed_are_only_noted_once_their_bar_is_full(self):
        for total, cause in ((60, "healthy"), (600, "inconclusive")):
            bar = steps(60, lambda i, n=total: f"{100 * i // n}%|## | {i}/{n} [01:00<09:00, {2 + 2 * (i > 30)}.00s/it]")
            self.verdict(bar, cause)

    def test_a_progress_bar_is_many_lines(self):
        bar = "".join(
            f"\r 5%|# | {i}/900 [00:{i:02}<09:00,  2.00s/it, loss=2.10, data_time=1.500]" for i in range(1, 40)
        )
        self.verdict(bar.encode(), "data_starvation", "--symptom", "slow")

    def test_the_rank_that_prints_a_nan_loss_is_not_its_origin(self):
        log = "".join(
            f"[rank0]:[titan] {stamp(600 * i)} - step: {i}  loss: {'nan' if i > 5 else 2.1}\n" for i in range(13)
        )
        verdict = self.verdict("world_size ..... 8\n" + log, "nan_loss", rank=None)
        self.assertEqual(verdict["figures"]["wasted_gpu_hours"], 8)

    def test_a_running_mean_that_holds_the_first_step_is_no_wait(self):
        line = "Epoch: [0][{}/5005]\tTime 0.2 ({:.3f})\tData 0.0 ({:.3f})\tLoss 6.9074 (6.9080)"
        self.verdict(steps(20, lambda i: line.format(i, 0.2 + 30 / i, 30 / i)), "healthy")

    def test_steps_that_slow_down_are_not_called_healthy_unless_the_batch_grew(self):
        def line(i, grows):
            return (
                f"step {i} | loss 2.1 | step_time {2 if i < 50 else 4}s | batch size {8 if i < 50 or not grows else 16}"
            )

        self.assertEqual(self.verdict(steps(100, lambda i: line(i, False)), "inconclusive")["figures"]["slowdown"], 2)
        self.verdict(steps(100, lambda i: line(i, True)), "healthy")

    def test_a_rank_that_computes_longer_in_a_long_log(self):
        def log(slow):
            lines = (
                f"[rank{rank}]: step {i} | loss 2.1 | compute {900 if rank == slow else 600 + rank}ms\n"
                for i in range(5000)
                for rank in range(8)
            )
            return "".join(lines)

        self.verdict(log(5), "straggler", rank=5)
        self.verdict(log(None), "healthy")

    def test_the_adapter_that_made_nccl_fall_back_is_named(self):
        log = "".join(
            f"{host}:10:10 [0] NCCL INFO {text}\n"
            for host in ("n1", "n2")
            for text in ("NCCL_IB_HCA set to mlx5_9", "NET/IB : No device found.", "Using network Socket")
        )
        verdict = self.verdict(log, "nccl_socket_fallback")
        self.assertIn("NCCL_IB_HCA, which is mlx5_9", verdict["actions"][0]["why"])


class Jobs(VerdictTest):
    def test_series_without_labels_take_their_job_from_sacct(self):
        files = metrics(node(job=None, **stops(2)), sacct=sacct(("41", "ann", "RUNNING", 0, None, "n1", 4)))
        verdict = self.verdict(files, "idle_allocation")
        self.assertEqual(verdict["job"], "41")
        self.assertAlmostEqual(verdict["figures"]["wasted_gpu_hours"], 32, delta=0.2)

    def test_jobs_that_share_a_node_are_told_apart_by_their_starts_or_not_at_all(self):
        late = gpu(1, FB_USED=after(3, 0, 9000), **RESTING)
        jobs = sacct(("41", "ann", "RUNNING", 0, None, "n1", 1), ("42", "bo", "RUNNING", 3, None, "n1", 1))
        self.assertEqual(self.verdict(metrics(gpu(0), late, sacct=jobs), "idle_allocation")["job"], "42")
        jobs = sacct(("41", "ann", "RUNNING", 0, None, "n1", 1), ("42", "bo", "RUNNING", 0, None, "n1", 1))
        report = diagnose(metrics(gpu(0), gpu(1, **RESTING), sacct=jobs))
        self.assertEqual((report["verdict"]["cause"], report["verdict"]["job"]), ("idle_allocation", None))
        self.assertIn("41 and 42", report["verdict"]["details"][0])
        self.assertIn("hpc-job-mapping", str(report["not_checked"]))

    def test_what_outlives_all_the_jobs_of_a_shared_node_is_an_orphan(self):
        jobs = sacct(*((f"8_{i}", "ann", "COMPLETED", 0, 2, "n1", 1) for i in range(2)))
        ended = gpu(0, FB_USED=after(2, 9000, 0), **stops(2))
        self.verdict(metrics(ended, gpu(1, **stops(2)), sacct=jobs), "orphan_process", pci="0000:11:00")

    def test_a_server_may_be_quiet_for_a_night_but_not_for_days(self):
        for pod in ("chat-7d9c6b5f48-x2k9p", "vllm-llama-0"):
            labels = {"pod": pod, "namespace": "prod"}
            self.verdict(metrics(gpu(0, labels=labels, **stops(2))), "healthy")
            self.verdict(metrics(gpu(0, labels=labels, span={"hours": 48}, **stops(2))), "idle_allocation")

    def test_a_card_that_holds_its_target_temperature_is_only_noted(self):
        self.verdict(metrics(node(odd={"SM_CLOCK": 1800, "GPU_TEMP": 83, "CLOCKS_EVENT_REASONS": 32})), "healthy")
        self.verdict(
            metrics(node(odd={"SM_CLOCK": 1800, "GPU_TEMP": 89, "CLOCKS_EVENT_REASONS": 32})), "thermal_throttle"
        )

    def test_a_log_whose_times_miss_the_series_asks_for_the_zone(self):
        log = "".join(f"[{stamp(50_000 + 60 * i)}] step {i} | loss 2.1\n" for i in range(9))
        self.assertIn("--zone", str(diagnose(metrics(node(), log=log))["not_checked"]))
        self.assertNotIn("--zone", str(diagnose(metrics(node(), log=log), "--zone", "+09:00")["not_checked"]))

    def test_the_zone_joins_local_clocks_to_the_series(self):
        # The job ran for the last four hours, on a clock nine hours ahead.
        files = metrics(node(job=None, **RESTING, FB_USED=0), sacct=sacct(("41", "ann", "RUNNING", 15, None, "n1", 4)))
        verdict = self.verdict(files, "idle_allocation", "--zone", "+09:00")
        self.assertEqual((verdict["time"], verdict["figures"]["wasted_gpu_hours"]), (stamp(15 * 3600), 16))

    def test_the_exporters_own_pod_is_nobodys_job(self):
        own = {"pod": "nvidia-dcgm-exporter-x7k2p", "namespace": "gpu-operator"}
        self.verdict(metrics(node(job=own, **RESTING, FB_USED=0)), "healthy")

    def test_a_question_picks_its_job_and_its_time(self):
        files = metrics(node(job="7"), node("n2", {"pod": "tune-worker-0", "namespace": "ml"}, **stops(5)))
        self.assertEqual(self.verdict(files, "idle_allocation", "--job", "tune")["job"], "tune")
        self.verdict(files, "idle_allocation", "--job", "tune-worker-0")
        self.assertEqual(diagnose(files, "--job", "7")["verdict"]["cause"], "healthy")
        self.verdict(files, "healthy", "--until", stamp(4 * 3600))
        self.verdict(files, "inconclusive", "--job", "8")

    def test_waiting_jobs_are_a_consequence(self):
        queue = "JOBID USER ST TIME NODES NODELIST(REASON)\n7 ann R 10:00:00 1 n1\n8 bo PD 0:00 1 (Resources)\n"
        report = diagnose(metrics(node(**stops(2)), squeue=queue))
        self.assertEqual([it["cause"] for it in report["consequences"]], ["queue_starvation"])

    def test_a_hot_gpu_explains_only_its_own_rank_lagging(self):
        hot = {"SM_CLOCK": 1200, "GPU_TEMP": 91}
        for lagging, consequences in ((1, ["straggler"]), (2, [])):
            gpus = [
                gpu(i, labels={"hpc_job": "7"}, SM_ACTIVE=0.9 if i == lagging else 0.5, **(hot if i == 1 else {}))
                for i in range(8)
            ]
            report = diagnose(metrics(*gpus))
            self.assertEqual(report["verdict"]["cause"], "thermal_throttle")
            self.assertEqual([it["cause"] for it in report["consequences"]], consequences)


class Investigation(VerdictTest):
    def test_it_says_what_confirmed_or_killed_each_hypothesis(self):
        report = diagnose(metrics(node(PCIE_REPLAY_COUNTER=0, odd={"SM_CLOCK": 1200, "GPU_TEMP": 91})))
        found = outcomes(report)
        self.assertEqual(
            [found[cause] for cause in ("thermal_throttle", "pcie_fault", "memory_leak", "ecc_degrading")],
            ["confirmed", "refuted", "refuted", "open"],
        )
        self.assertIn("DCGM_FI_DEV_ECC_SBE_VOL_TOTAL", str(report["not_checked"]))

    def test_a_sensor_that_is_missing_is_asked_for(self):
        report = diagnose(metrics(node(FB_USED=None)))
        self.assertEqual(outcomes(report)["memory_leak"], "open")
        self.assertIn("DCGM_FI_DEV_FB_USED", str(report["not_checked"]))

    def test_a_symptom_that_nothing_explains_is_not_healthy(self):
        for symptom in ("slow", "hung", "crashed", "idle"):
            verdict = self.verdict(metrics(node()), "inconclusive", "--symptom", symptom)
            self.assertEqual(actions_of(verdict), {"gather_evidence"})

    def test_a_symptom_chooses_among_findings(self):
        files = metrics(node(odd={"SM_CLOCK": 1200, "GPU_TEMP": 91}), node("n2", "8", **stops(2)))
        self.verdict(files, "thermal_throttle", "--symptom", "slow")
        self.verdict(files, "idle_allocation", "--symptom", "idle")

    def test_low_use_alone_counts_only_when_the_user_sees_it_slow(self):
        files = metrics(node(GPU_UTIL=30))
        report = diagnose(files)
        self.assertEqual((report["verdict"]["cause"], outcomes(report)["data_starvation"]), ("healthy", "open"))
        self.assertIn("node_cpu_seconds_total", str(report["not_checked"]))
        self.assertEqual(self.verdict(files, "data_starvation", "--symptom", "slow")["confidence"], "low")
