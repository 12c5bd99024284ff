"""Times Tessera beside Mesa's llvmpipe, in turns, and checks that their pictures match.

Without --cpus it sweeps the CPU counts, and without --simd the instruction sets. Then it measures
what draws, pixels, anti-aliasing and the like cost. With no MODEL it uses scenes of its own.
On a busy machine, `--cpus 1 --cpu-time on` gives steadier times.
"""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path

from ..baking import bake, is_baked
from ..bench.figures import describe, means, with_ratio
from ..bench.programs import measure_program
from ..bench.selection import Job, Selection, select
from ..bench.subjects import default_options, default_subjects, model_subject, read_list
from ..messages import Report, note, parse_report, print_report, printable
from ..output import check_readable
from ..processes import output_of
from ..products import BENCHMARK, Products
from . import add_json, add_scene_options

SUMMARY = "time the renderer beside Mesa llvmpipe"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("models", nargs="*", metavar="MODEL", help="a model file, or a .tsm file")
    parser.add_argument(
        "--list",
        type=Path,
        metavar="FILE.tsv",
        help="scenes, in the tab-separated columns name, kind, file, eye, target, near and far",
    )
    parser.add_argument(
        "--only", metavar="NAME,...", help="just these scenes and costs; opengl is all gl-*"
    )
    parser.add_argument(
        "--measure",
        choices=["all", "speed", "costs"],
        default="all",
        help="the speed beside llvmpipe, the costs, or both (the default)",
    )
    parser.add_argument("--alone", action="store_true", help="leave llvmpipe out")
    parser.add_argument("--stages", action="store_true", help="show where a frame's time goes")
    add_json(parser)
    add_scene_options(parser)


def choose(args: argparse.Namespace) -> Selection:
    subjects = [*map(model_subject, args.models), *(read_list(args.list) if args.list else [])]
    return select(subjects or default_subjects(), args.only, args.measure)


def cpu_counts(options: dict[str, str]) -> list[str]:
    """The count that was asked for, or the powers of two and then all."""
    if "cpus" in options:
        return [options["cpus"]]
    available = len(os.sched_getaffinity(0))
    powers = (1 << exponent for exponent in range(available.bit_length()))
    return [str(count) for count in sorted({*powers, available})]


def words_of(options: dict[str, str]) -> list[str]:
    return [f"{name}={value}" for name, value in options.items()]


def measure_job(
    program: Path, args: argparse.Namespace, job: Job, words: list[str]
) -> Iterator[Report]:
    if job.speed:
        sweep = "sweep=" + ("off" if "simd" in args.options else "on")
        peer = "llvmpipe=" + ("off" if args.alone else "on")
        for cpus in cpu_counts(args.options):
            yield from measure(program, *words, f"cpus={cpus}", sweep, peer)
    for cost in job.costs:
        yield from measure(program, *words, "measure=scene-costs", f"cost={cost}")


def measure(program: Path, *words: str) -> Iterator[Report]:
    return filter(None, map(parse_report, output_of([program, *words]).splitlines()))


def measure_all(args: argparse.Namespace, products: Products, work: Path) -> Iterator[Report]:
    selection = choose(args)
    subjects = [job.subject for job in selection.jobs]
    files = [subject.file for subject in subjects if subject.file]
    for file in files:
        check_readable(file)
    peer = [] if args.alone or args.measure == "costs" else ["llvmpipe"]
    if any(subject.program for subject in subjects):
        peer += ["programs", "opengl"] + ["mesa", "mesa-programs"] * bool(peer)
    products.require("bench", *peer, *([] if all(map(is_baked, files)) else ["models"]))
    (program,) = products.get(BENCHMARK)
    for subject in subjects:
        output_of([program, *words_of({**subject.options, **args.options}), "check=on"])

    for job in selection.jobs:
        subject = job.subject
        note(f"Measuring {printable(subject.name)}")
        words = words_of({**subject.options, **args.options})
        if subject.file and is_baked(subject.file):
            words.append(f"model={subject.file}")
        elif subject.file:
            bake(products, args, subject.file, work / "model.tsm")
            words.append(f"model={work / 'model.tsm'}")
        if subject.program:
            reports = measure_program(subject, args, cpu_counts(args.options), products, work)
        else:
            reports = measure_job(program, args, job, words)
        for report in reports:
            yield {**report, "scene": subject.name, "kind": subject.kind}
    for cost in selection.fixed_costs:
        note(f"Measuring the cost {cost}")
        words = words_of({**default_options(cost), **args.options})
        yield from measure(program, *words, "measure=fixed-costs", f"cost={cost}")


def main(args: argparse.Namespace, products: Products, work: Path) -> None:
    reports = []
    for report in map(with_ratio, measure_all(args, products, work)):
        reports.append(report)
        if args.json:
            print_report(report)
    averages = means([report for report in reports if report["event"] == "speed"])
    if args.json:
        for report in averages:
            print_report(report)
    else:
        print(describe(reports + averages, args.stages))
