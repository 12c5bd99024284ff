"""Boots every row of machines.py, two at a time.

A row passes with the expected CPUs, instruction set, mode and notices, with the host's hash, and
with that picture on its screen.
"""

import functools
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from iso.launcher import qemu
from iso.launcher.messages import Failure
from iso.launcher.products import BAKER
from tests.boot import bochs
from tests.boot.harness import Screen, boot, host_hash, image
from tests.boot.kernels import built, screen_when, text_screen
from tests.boot.machines import ROWS
from tests.support import scratch

DEMO = "model"  # Its knot is textured and lit, so it takes the whole vector path.
OPTIONS = {"frames": 2, "hud": "off"}
STARTUP_PAGE = 0x10000


@functools.lru_cache(maxsize=None)
def small_model():
    """Under UEFI, GRUB loads it so low that it covers the page where the other CPUs start."""
    side, folder = 50, scratch()
    grid = [(x, y) for y in range(side) for x in range(side)]
    lines = [f"v {x} {y} {x * y % 3}" for x, y in grid]
    corners = [y * side + x + 1 for x, y in grid if max(x, y) < side - 1]
    lines += [f"f {i} {i + 1} {i + side + 1} {i + side}" for i in corners]
    (folder / "grid.obj").write_text("\n".join(lines) + "\n")
    command = [built(BAKER), "--out", "grid.tsm", "grid.obj"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    assert STARTUP_PAGE < (folder / "grid.tsm").stat().st_size < 500_000
    return folder / "grid.tsm"


@functools.lru_cache(maxsize=None)
def cached_image(options, model, grub, madt, table=None):
    meddled = any(name.startswith("test-") for name, _ in options)
    kernel = built("tests/arch/meddled.elf") if meddled else None
    if madt is not None:
        grub += ("acpi --exclude=APIC", *(["acpi /boot/madt"] if madt else []))
    if table:
        grub += ("acpi /boot/table",)
    files = {"/boot/madt": madt or b"", "/boot/table": table or b""}
    return image(DEMO, dict(options), model, kernel, grub, files)


@functools.lru_cache(maxsize=None)
def true_colour_screen(size):
    options = {**OPTIONS, "size": size}
    with boot(cached_image(tuple(options.items()), None, (), None)) as vm:
        vm.wait_for("result")
        screen = vm.screen()
    assert screen.crc == host_hash(DEMO, options)
    return screen


def top_bits(screen, green_bits):
    keep = {bits: bytes(value >> 8 - bits for value in range(256)) for bits in (5, 6)}
    return [screen.rgb[i::3].translate(keep[bits]) for i, bits in enumerate([5, green_bits, 5])]


def relaid(screen, options):
    """The picture in a layout of meddled.elf's. A 24-bit screenshot has every byte of memory."""
    memory = bytearray(screen.rgb)
    memory[0::3], memory[2::3] = screen.rgb[2::3], screen.rgb[0::3]
    width, height = map(int, options["test-size"].split("x"))
    step, pitch = options["test-bits"] // 8, options["test-pitch"]
    rows = [memory[y * pitch:(y + 1) * pitch] for y in range(height)]
    outside = b"".join([*(row[width * step:] for row in rows), memory[height * pitch:]])
    assert not any(outside), "the kernel wrote outside the picture"
    pixels = b"".join(row[:width * step] for row in rows)
    rgb = bytearray(3 * width * height)
    for channel, byte in enumerate([0, 1, 2] if options["test-red-first"] == "on" else [2, 1, 0]):
        rgb[channel::3] = pixels[byte::step]
    return Screen(width, height, bytes(rgb))


class Machines(unittest.TestCase):
    chosen = set()  # The loader makes an instance only for the tests that are to run.

    def __init__(self, name="runTest"):
        super().__init__(name)
        self.chosen.add(name)

    @classmethod
    def setUpClass(cls):
        pool = ThreadPoolExecutor(2)
        cls.addClassCleanup(pool.shutdown, cancel_futures=True)
        names = [name for name in ROWS if f"test_{name}" in cls.chosen]
        cls.runs = {name: pool.submit(cls().check, ROWS[name]) for name in names}

    def check(self, row):
        if row.machine.get("uefi"):
            try:
                qemu.uefi_arguments()
            except Failure as missing:
                self.skipTest(str(missing))
        model = small_model() if row.with_model else None
        options = {**OPTIONS, **row.options, **({"size": row.size} if row.size else {})}
        scene = {name: options[name] for name in ("frames", "hud", "fov", "eye") if name in options}
        expected = host_hash(DEMO, {**scene, "size": row.gets or row.size}, model)

        path = cached_image(tuple(options.items()), model, row.grub, row.madt, row.table)
        with (bochs.boot if row.bochs else boot)(path, **row.machine) as vm:
            if not row.machine.get("serial", True):
                screen_when(vm, lambda screen: screen.crc == expected)
                return
            self.check_reports(row, vm, expected)
            self.check_screen(row, vm, expected)

    def check_reports(self, row, vm, expected):
        machine, chosen, start, result = map(vm.wait_for, ["machine", "cpus", "boot", "result"])
        cpus = row.cpus or row.machine["cpus"]
        self.assertEqual((start["cpus"], start["cpus_found"]), (cpus, row.found or cpus))
        self.assertEqual(chosen["kinds"], row.kinds or "-" * cpus)
        if row.apic_ids:
            self.assertEqual(chosen["apic_ids"], row.apic_ids)
        self.assertEqual(f"{start['width']}x{start['height']}", row.gets or row.size)
        self.assertEqual(
            (start["bpp"], start["simd"], start["apic"], machine["clock"]),
            (row.bpp, row.simd, row.apic, row.clock),
        )
        self.assertEqual((result["hash"], result["cpus"]), (expected, cpus))

        notices = [report["message"] for report in vm.reports if report["event"] == "notice"]
        self.assertEqual(len(notices), len(row.notices), notices)
        for part, notice in zip(row.notices, notices):
            self.assertIn(part, notice)

        if "test-storm" in row.options:
            self.assertGreater(vm.wait_for("meddled")["interrupts"], 10)
        if "test-late" in row.options:
            self.assertEqual(vm.wait_for("meddled")["arrivals"], row.machine["cpus"] - 1)

    def check_screen(self, row, vm, expected):
        if "text mode" in row.notices:
            self.assertIn("text mode: drawing off screen", text_screen(vm))
        elif row.bpp in (15, 16):
            ours, true = vm.screen(), true_colour_screen(row.size)
            self.assertTrue(top_bits(ours, row.bpp - 10) == top_bits(true, row.bpp - 10))
        elif "test-pitch" in row.options:
            self.assertEqual(relaid(vm.screen(), row.options).crc, expected)
        elif row.bpp:
            self.assertEqual(vm.screen().crc, expected)


for row_name in ROWS:
    setattr(Machines, f"test_{row_name}", lambda self, name=row_name: self.runs[name].result())
