"""The figures that gpuwhy is meant to reach. The benchmark ends with each that it measured, as met or short."""

_lines: list[str] = []


def at_most(what: str, value: float, goal: float, unit: str = "") -> None:
    _note(value <= goal, f"{what}: {value:.4g}{unit}, for at most {goal:g}{unit}")


def at_least(what: str, value: float, goal: float, unit: str = "") -> None:
    _note(value >= goal, f"{what}: {value:.4g}{unit}, for at least {goal:g}{unit}")


def skipped(what: str, why: str) -> None:
    _lines.append(f"skip   {what}: {why}")


def _note(met: bool, text: str) -> None:
    _lines.append(f"{'met  ' if met else 'SHORT'}  {text}")


def summary() -> str:
    return "\n".join(["", "Goals", *_lines]) if _lines else ""
