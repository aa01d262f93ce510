"""Training logs in the styles of Megatron-LM, torchtitan and a plain PyTorch loop."""

import math
from collections.abc import Iterator

from .world import Job, World, clock

SAVING = {
    "megatron": "saving checkpoint at iteration {step:7} to /ckpt/run in torch_dist format",
    "torchtitan": "{prefix}Saving the checkpoint (or staging if async is enabled).",
    "plain": "{prefix}Saving checkpoint to /ckpt/step_{step}.pt",
}
SAVED = {
    "megatron": "  successfully saved checkpoint from iteration {step:7} to /ckpt/run",
    "torchtitan": "{prefix}Finished saving the checkpoint (or staging if async is enabled)in {seconds:.2f} seconds.",
    "plain": "{prefix}Saved checkpoint to /ckpt/step_{step}.pt",
}


def logs(w: World) -> dict[str, str]:
    files = {}
    for job in w.jobs:
        if job.log != "none":
            name = f"slurm-{job.id}.out" if w.labels == "hpc_job" or w.slurm else "train.log"
            files[name] = "\n".join([*_start_up(w, job), *_progress(w, job), *job.last_words]) + "\n"
    return files


def _start_up(w: World, job: Job) -> Iterator[str]:
    if job.log == "megatron":
        arguments = {"global_batch_size": 256, "log_interval": w.iterations, "pipeline_model_parallel_size": job.stages}
        arguments |= {"save_interval": job.save_samples * w.iterations, "tensor_model_parallel_size": 1}
        arguments |= {"train_iters": 2_000_000, "world_size": len(job.gpus)}
        yield "------------------------ arguments ------------------------"
        yield from (f"  {name} {'.' * (48 - len(name))} {value}" for name, value in arguments.items())
        yield "-------------------- end of arguments ---------------------"
    yield from job.first_words
    if job.log == "megatron" or w.rng.random() < 0.5:
        group = w.rng.getrandbits(64)
        for rank, gpu in w.rng.sample(list(enumerate(job.gpus)), len(job.gpus)):
            yield (
                f"{gpu.node.name}:{4100 + rank}:{4500 + rank} [{gpu.index}] NCCL INFO comm {w.rng.getrandbits(47):#x} "
                f"rank {rank} nranks {len(job.gpus)} cudaDev {gpu.index} nvmlDev {gpu.index} busId {gpu.bus:x}000 "
                f"commId {group:#x} - Init COMPLETE"
            )


def _prefix(job: Job, time: float) -> str:
    stamp = f"{clock(time)},{int(time % 1 * 1000):03}"
    return f"[rank0]:[titan] {stamp} - root - INFO - " if job.log == "torchtitan" else f"{stamp} INFO "


def _progress(w: World, job: Job) -> Iterator[str]:
    """A line for each sample's worth of healthy work; `done` counts in that unit."""
    done, lines, saving = 0.0, 0, None
    for at in range(job.span.start - job.lead, job.span.stop):
        i = max(at, 0)
        pace, begins = job.pace[i], w.times[0] + (at - 1) * w.step
        if not pace:
            continue
        if saving:
            step, since = saving
            saved = max(begins, since) + 1.5
            yield SAVED[job.log].format(prefix=_prefix(job, saved), step=step, seconds=saved - since)
            saving = None
        if done + pace >= lines + 1 - 1e-9:
            lines += 1
            time, step = begins + (lines - done) / pace * w.step - w.rng.random(), lines * w.iterations
            yield _step_line(w, job, i, time, step)
            if job.log == "megatron" and job.timers and lines % 2 == 0:
                yield from ("times across ranks (ms):", "  forward-compute:")
                for rank, gpu in enumerate(job.gpus):
                    yield f"     rank {rank:2}: {220 * w.step / w.iterations * gpu.lag[i] * w.rng.gauss(1, 0.012):.2f}"
            if lines % job.save_samples == 0:
                yield SAVING[job.log].format(prefix=_prefix(job, time), step=step)
                saving = step, time
        done += pace


def _step_line(w: World, job: Job, i: int, time: float, step: int) -> str:
    seconds = w.step / w.iterations / job.pace[i] * w.rng.gauss(1, 0.008)
    loss, norm = 1.9 + 9 / math.sqrt(1 + step / 8) + w.rng.gauss(0, 0.02), w.rng.uniform(0.25, 0.6)
    if job.nan[i]:
        loss = norm = math.nan
    if job.log == "megatron":
        return (
            f" [{clock(time)}] iteration {step:8}/ 2000000 | consumed samples: {256 * step:12} | elapsed time per "
            f"iteration (ms): {1000 * seconds:.1f} | learning rate: 1.500000E-04 | global batch size:   256 | lm loss: "
            f"{f'{loss:.6E}'.replace('NAN', 'nan')} | loss scale: 1.0 | grad norm: {norm:.3f} | "
            "number of skipped iterations:   0 | number of nan iterations:   0 |"
        )
    if job.log == "plain":
        return f"{_prefix(job, time)}step {step} | loss {loss:.4f} | lr 1.50e-04 | step_time {seconds:.3f}s"
    gpu, mfu = job.gpus[0], 50 * job.work * job.pace[i]
    used = max(0, gpu.memory[i] - 900)
    return (
        f"{_prefix(job, time)}step: {step:2}  loss: {loss:7.4f}  grad_norm: {norm:7.4f}  memory: {used / 1024:5.2f}GiB"
        f"({used / gpu.room:.2%})  tps: {round(16384 / seconds):,}  tflops: {3.12 * mfu:.2f}  mfu: {mfu:.2f}%"
    )
