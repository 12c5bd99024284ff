"""What `--only` and `--measure` leave to be measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Optional

from ..messages import UsageError, printable
from .figures import COSTS, FIXED_COSTS, SCENE_COSTS
from .subjects import Subject


@dataclass(frozen=True)
class Job:
    subject: Subject
    speed: bool
    costs: list[str]


@dataclass(frozen=True)
class Selection:
    jobs: list[Job]
    fixed_costs: list[str]


def select(subjects: Sequence[Subject], only: Optional[str], measure: str) -> Selection:
    """A word of `only` names a scene, a cost, or both. If any is a cost, no other cost is taken."""
    scenes = [subject.name for subject in subjects]
    words = only.split(",") if only else []
    if "opengl" in words and (programs := [each.name for each in subjects if each.program]):
        words = [word for word in words if word != "opengl"] + programs
    if unknown := set(words) - {*scenes, *COSTS}:
        raise UsageError(
            printable(
                f"--only: no scene or cost {min(unknown)}. "
                f"Scenes: {', '.join(scenes)}. Costs: {', '.join(COSTS)}"
            )
        )
    named = [subject for subject in subjects if subject.name in words]
    if measure == "speed":
        costs = []
    else:
        costs = [name for name in COSTS if name in words] or list(SCENE_COSTS if words else COSTS)

    scene_costs = [name for name in costs if name in SCENE_COSTS]
    speed = measure != "costs" and bool(named or not words)
    jobs = []
    for subject in named or subjects:
        has_costs = not subject.program and (named or not subject.heavy)
        jobs.append(Job(subject, speed, scene_costs if has_costs else []))
    selection = Selection(
        [job for job in jobs if job.speed or job.costs],
        [name for name in costs if name in FIXED_COSTS],
    )
    if not selection.jobs and not selection.fixed_costs:
        raise UsageError("--only names no scene, and --measure speed leaves the costs out")
    return selection
