"""The suites: what each one needs first, and the jobs that it is made of."""

from typing import Callable, NamedTuple

from tests.runner import builds, linters, python_tests

MAIN_CONFIGURED = (builds.configure_main,)
MAIN_BUILT = (builds.configure_main, builds.build_main)

# Meson leaves out whatever it does not find when it first looks, so every build has all of these.
BUILD_PACKAGES = "build image models window bench units bunny opengl mesa"

# The Python tests that need no kernel, no emulator and no further build, and take seconds.
QUICK_FILES = [
    "core/test_*.py",
    "demos/test_same_picture.py",
    "docs/test_*.py",
    "structure/test_*.py",
]


class Suite(NamedTuple):
    summary: str
    steps: tuple  # What has to succeed before any job starts.
    packages: str  # Groups of iso/packages.sh.
    jobs: Callable  # From --match to functions, each of which returns a list of outcomes.


def tool_jobs(match):
    elsewhere = python_tests.modules("build/test_*.py", "boot/test_*.py")
    modules = [module for module in python_tests.modules("*/test_*.py") if module not in elsewhere]
    return python_tests.jobs(modules, builds.MAIN, match)


def area_jobs(area):
    modules = python_tests.modules(f"{area}/test_*.py")
    return lambda match: python_tests.jobs(modules, builds.MAIN, match)


def quick_jobs(match):
    return [
        lambda: builds.meson_tests(builds.QUICK, match, ["--no-rebuild"]),
        *python_tests.jobs(python_tests.modules(*QUICK_FILES), builds.QUICK, match),
        *linters.style_jobs(match),
    ]


# The longest jobs come first, so that the short ones fill the gaps at the end.
EVERY_TEST = {
    "build": Suite(
        "installing, subprojects, clang, reproducible kernels, the tutorial and the examples",
        MAIN_BUILT,
        f"{BUILD_PACKAGES} qemu llvmpipe clang git x11",
        area_jobs("build"),
    ),
    "boot": Suite(
        "real images in QEMU and Bochs",
        MAIN_BUILT,
        f"{BUILD_PACKAGES} qemu uefi bochs x11",
        area_jobs("boot"),
    ),
    "asan": Suite(
        "the C unit tests under AddressSanitizer and UndefinedBehaviorSanitizer",
        (),
        f"{BUILD_PACKAGES} clang",
        lambda match: [lambda: builds.sanitized_tests("asan", "address,undefined", match)],
    ),
    "tsan": Suite(
        "the C unit tests under ThreadSanitizer",
        (),
        f"{BUILD_PACKAGES} clang",
        lambda match: [lambda: builds.thread_sanitized_tests(match)],
    ),
    "tools": Suite(
        "the launcher, the baker, users' programs, GLUT, the demos' host programs and the docs",
        MAIN_BUILT,
        f"{BUILD_PACKAGES} qemu qemu-window uefi llvmpipe clang x11 git rare-textures gle",
        tool_jobs,
    ),
    "unit": Suite(
        "the C unit tests",
        MAIN_BUILT,
        BUILD_PACKAGES,
        lambda match: [lambda: builds.meson_tests(builds.MAIN, match, ["--no-rebuild"])],
    ),
    "style": Suite("clang-format, shellcheck, flake8, mypy", (), "style", linters.style_jobs),
    "tidy": Suite("clang-tidy", MAIN_CONFIGURED, f"{BUILD_PACKAGES} tidy", linters.tidy_jobs),
}

# `quick` repeats parts of the others on a cheaper build, so it runs only when it is named.
SUITES = {
    **EVERY_TEST,
    "quick": Suite(
        "only if named: units, same pictures, docs, structure and style, on a quick host build",
        (builds.configure_quick, builds.build_quick),
        f"{BUILD_PACKAGES} style clang x11",
        quick_jobs,
    ),
}
