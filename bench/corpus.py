"""Logs for the benchmark: seeded ones in the line shapes of real training jobs, and real ones repeated."""

import random
from bisect import bisect
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

Line = Callable[[random.Random, int], str]

WORDS = ["attention", "hidden", "dropout", "shard", "tensor", "optimizer", "buffer", "embedding", "layer", "dataset"]


def clock(n: int) -> str:
    return f"2026-03-04 {n // 36000 % 24:02}:{n // 600 % 60:02}:{n // 10 % 60:02}"


def chatter(rng: random.Random, n: int) -> str:
    """What no signature cares about: settings, timers, shapes and the like."""
    a, b, c = rng.choices(WORDS, k=3)
    return rng.choice(
        [
            f"[{clock(n)},{n % 1000:03}] [INFO] [config.py:{n % 997}:print]   {a}_{b}_{c} {'.' * (n % 30)} {rng.random():.6f}",
            f"[{clock(n)},{n % 1000:03}] [INFO] [logging.py:96:log_dist] [Rank 0] time (ms) | fwd: {rng.uniform(1, 900):.2f} | bwd: {rng.uniform(1, 900):.2f} | {a}: {rng.uniform(1, 90):.2f}",
            f" > building {a} index for /data/corpus/{b}/{c}_{n % 4096:05}.bin with {rng.randrange(10**8)} samples and sequence length 4096",
            f"model.layers.{n % 80}.{a}.{b}.weight torch.Size([{rng.randrange(8192)}, 8192]) dtype=torch.bfloat16 requires_grad=True",
            f'{{"time_ms": {1772590000000 + n}, "event_type": "POINT_IN_TIME", "key": "{a}_{b}", "value": {rng.random():.8f}, "metadata": {{"file": "/workspace/{c}.py", "lineno": {n % 2000}}}}}',
        ]
    )


def nccl(rng: random.Random, n: int) -> str:
    rank, channel = n % 8, n % 32
    texts = [
        f"Channel {channel:02}/0 : {rank}[{rank}] -> {rank + 1}[{(rank + 1) % 8}] via P2P/CUMEM",
        f"Channel {channel:02}/0 : {rank}[{rank}] -> {rank + 8}[{rank}] [send] via NET/IB/{rank}/GDRDMA",
        f"Channel {channel:02}/32 :    0   7   6   5   4   3   2   1   8  15  14  13  12  11  10   9",
        "Connected all rings",
        f"NET/IB : Using [0]mlx5_0:1/IB [1]mlx5_1:1/IB [RO]; OOB eth0:10.0.0.{rank}<0>",
        f"comm 0x{rng.getrandbits(46):x} rank {rank} nranks 16 cudaDev {rank} nvmlDev {rank} busId {rank + 1}b000 commId 0x{rng.getrandbits(63):x} - Init COMPLETE",
    ]
    return f"gpu-01:{4100 + rank}:{4200 + rank} [{rank}] NCCL INFO {rng.choices(texts, [40, 40, 10, 4, 3, 3])[0]}"


def progress(rng: random.Random, n: int) -> str:
    loss = rng.uniform(1, 3)
    return rng.choice(
        [
            f" [{clock(n)}] iteration {n:8}/  500000 | consumed samples: {n * 256:12} | elapsed time per iteration (ms): {rng.uniform(400, 900):.1f} | learning rate: 1.007E-05 | global batch size:   256 | lm loss: {loss:.6E} | loss scale: 1.0 | grad norm: {rng.random():.3f} | number of skipped iterations:   0 | number of nan iterations:   0 |",
            f"{{'loss': {loss:.4f}, 'grad_norm': {rng.random():.4f}, 'learning_rate': 1.8e-05, 'epoch': {n / 1e5:.2f}}}",
            f"{clock(n)},000 - INFO - step {n} | loss {loss:.4f} | lr 2.7e-04 | 4.09 s/step",
            f" 12%|█▏        | {n}/500000 [28:42<3:20:01, 14.60s/it]",
        ]
    )


def job_log(seed: int, size: int, busy_share: float) -> bytes:
    """`busy_share` of the lines are NCCL's or show progress."""
    rng = random.Random(seed)
    lines: list[str] = []
    while size > 0:
        kind: Line = rng.choice([nccl, progress]) if rng.random() < busy_share else chatter
        lines.append(kind(rng, len(lines)) + "\n")
        size -= len(lines[-1])
    return "".join(lines).encode()


def rank_start(rank: int, ranks: int) -> bytes:
    prefix = f"node{rank // 8:04}:{5000 + rank}:{5001 + rank} [{rank % 8}] NCCL INFO"
    return (
        f"{prefix} Bootstrap : Using bond0:10.1.{rank // 2048}.{rank // 8 % 256}<0>\n{prefix} Using network IB\n"
        f"{prefix} comm 0x1 rank {rank} nranks {ranks} cudaDev {rank % 8} nvmlDev {rank % 8} busId {rank % 8 + 1}b000 - Init COMPLETE\n"
    ).encode()


def rank_end(rank: int, culprit: int) -> bytes:
    """One rank runs out of memory, and all others time out."""
    if rank == culprit:
        return f"[rank{rank}]: torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.\n".encode()
    prefix = f"[rank{rank}]:[E304 12:00:00.000000000 ProcessGroupNCCL.cpp:616] [Rank {rank}]"
    return (
        f"{prefix} Watchdog caught collective operation timeout: WorkNCCL(SeqNum=900, OpType=ALLREDUCE, NumelIn=1, NumelOut=1, Timeout(ms)=600000) ran for 600010 milliseconds before timing out.\n"
        f"{prefix} Exception (either an error or timeout) detected by watchdog at work: 900, last enqueued NCCL work: 900, last completed NCCL work: 899.\n"
        f"{prefix} To avoid data inconsistency, we are taking the entire process down.\n"
    ).encode()


def xid_flood(count: int) -> bytes:
    text = "NVRM: Xid (PCI:0000:5d:00): 13, pid=4242, name=python3, Graphics SM Warp Exception on (GPC {}, TPC 1, SM 0): Out Of Range Address"
    return "".join(f"[{9000 + n / 1000:12.6f}] {text.format(n % 8)}\n" for n in range(count)).encode()


def real_logs(folder: Path) -> list[Path]:
    """Job logs, kernel logs and bug reports are known by their suffix, which tables and telemetry do not have."""
    named = (path for path in folder.rglob("*") if path.suffix in (".log", ".out"))
    return sorted(path for path in named if path.is_file() and path.stat().st_size)


def write_repeated(logs: list[Path], folder: Path, files: int, size: int) -> None:
    """Each file repeats one whole log to about `size` bytes.

    A log gets files by its share of all the bytes, or an excerpt of three error lines would weigh as much as a whole run.
    """
    ends = list(accumulate(log.stat().st_size for log in logs))
    for number in range(files):
        log = logs[bisect(ends, (number + 0.5) * ends[-1] / files)]
        text = log.read_bytes().removesuffix(b"\n") + b"\n"
        (folder / f"{number:02}-{log.name}").write_bytes(text * max(1, round(size / len(text))))
