"""The register of kinds, the forms that can carry each, and the wording of expectations."""

from collections.abc import Callable

from .world import Setting, World

KINDS: dict[str, Callable[[World], dict]] = {}
HEALTHY: set[str] = set()

_SMI = {"ecc", "reasons", "rows", "retired", "width", "limit", "total"}
_EXPORTER = _SMI | {"names", "host", "iowait"}
_DCGM = _EXPORTER | {"dcgm", "replays", "nvlink", "sm"}
CARRIES = dict.fromkeys(["json", "json_split", "openmetrics", "prometheus"], _DCGM)
CARRIES |= {"gpu_exporter": _EXPORTER, "csv": _SMI, "dmon": {"ecc", "replays"}}
FORMS = tuple(CARRIES)
DISRUPTIVE = "drain_node reset_gpu reboot_node replace_gpu"


def forms_of(kind: str) -> list[str]:
    """The forms in which the evidence of a kind shows."""
    setting = KINDS[kind].setting
    needs = set(setting.needs.split()) | ({"names"} if setting.nodes[0] > 1 else set())
    return [form for form in FORMS if needs <= CARRIES[form]]


def verdict(cause: str, owner: str, actions_any: str, actions_never: str, **more) -> dict:
    """An expectation, from lists of words."""
    lists = {"cause": cause, "owner": owner, "actions_any": actions_any, "actions_never": actions_never}
    return {key: words.split() for key, words in lists.items()} | more


def about(value: float, tolerance: float = 0.15) -> list[float]:
    return [round(value * (1 - tolerance), 2), round(value * (1 + tolerance), 2)]


def fault(**setting):
    """Registers a story that changes a healthy world and returns what should be said of it."""

    def register(story):
        story.setting = Setting(**setting)
        KINDS[story.__name__.replace("_", "-")] = story
        return story

    return register


def look_alike(**setting):
    """Registers a story in which nothing is wrong."""

    def register(story):
        def tell(world: World) -> dict:
            story(world)
            return verdict("healthy", "none", "none monitor", DISRUPTIVE)

        tell.__name__, tell.__doc__ = story.__name__, story.__doc__
        HEALTHY.add(story.__name__.replace("_", "-"))
        return fault(**setting)(tell)

    return register
