"""The table of machines. test_machines.py boots each row, and says what it takes to pass."""

import struct
from dataclasses import dataclass, field
from typing import Optional

from iso.launcher.menu import SAFE_OPTIONS

ENABLED, ONLINE_CAPABLE = 1, 2


@dataclass(frozen=True)
class Row:
    # The machine: the fields of qemu.Machine, and what GRUB and the kernel are told.
    machine: dict = field(default_factory=dict)
    bochs: bool = False
    size: Optional[str] = "320x200"
    options: dict = field(default_factory=dict)
    grub: tuple = ()
    madt: Optional[bytes] = None
    table: Optional[bytes] = None  # A further ACPI table.
    with_model: bool = False

    # What is expected of it.
    cpus: Optional[int] = None  # If not all that the machine has.
    found: Optional[int] = None  # If not `cpus`.
    gets: Optional[str] = None  # If not `size`.
    bpp: int = 32
    simd: str = "avx2"
    apic: str = "xapic"
    clock: str = "pm-timer"
    apic_ids: Optional[list] = None  # In the order of the CPUs' numbers.
    kinds: Optional[str] = None  # If not all plain.
    notices: tuple = ()  # A part of each, in order.


def local_apic(apic_id, flags=ENABLED):
    return struct.pack("<BBBBI", 0, 8, apic_id, apic_id, flags)


def local_x2apic(apic_id):
    return struct.pack("<BBHIII", 9, 16, 0, apic_id, ENABLED, apic_id)


def acpi_table(signature, body):
    table = bytearray(struct.pack("<4sIB27x", signature, 36 + len(body), 3) + body)
    table[9] = -sum(table) % 256
    return bytes(table)


def madt(*entries):
    return acpi_table(b"APIC", struct.pack("<II", 0xFEE00000, 1) + b"".join(entries))


def pc(cpus=2, arguments="", video="-device VGA", **others):
    return {"cpus": cpus, "arguments": arguments.split(), "video": video.split(), **others}


def uefi(machine=None, **expected):
    return Row(pc(uefi=True, **(machine or {})), size="640x480", **expected)


def monitor(size, gets, card="VGA,vgamem_mb=64", **machine):
    """With no `size`, on a monitor that prefers this one."""
    video = "-device {},xres={},yres={}".format(card, *size.split("x"))
    return Row(pc(video=video, **machine), size=None, gets=gets, options=LITTLE_TO_DRAW)


def mode(wanted):
    return (f"set gfxpayload={wanted}",)


def layout(bits, pitch, red_first):
    """No emulated card has these, so meddled.elf lays them over a real mode's memory."""
    options = {"test-bits": bits, "test-pitch": pitch, "test-red-first": red_first}
    options["test-size"] = "301x203"
    return Row(pc(), grub=mode("640x480x24"), options=options, gets="301x203", bpp=bits)


NO_KEYBOARD = "no keyboard"
NO_SCREEN = "no usable framebuffer"
NO_ACPI = "no ACPI tables"
LITTLE_TO_DRAW = {"frames": 1, "fov": 120, "eye": "0,0,6"}
X2APIC_OPT_OUT = acpi_table(b"DMAR", bytes([38, 3]) + bytes(10))
WEAKER_CPU = "-device max-x86_64-cpu,socket-id=0,core-id=2,thread-id=0,avx2=off"

# The slowest rows come first, so that the quick ones fill the gaps.
ROWS = {
    # Bochs
    "bochs_avx512_with_firmware_that_opts_out_of_x2apic": Row(
        {"cpus": 3}, bochs=True, size="640x480", simd="avx512", table=X2APIC_OPT_OUT
    ),
    "bochs_x2apic_handover": Row(
        {"cpus": 2}, bochs=True, size="640x480", simd="avx512", apic="x2apic",
        grub=("insmod wrmsr", "wrmsr 0x1b 0xfee00d00"), options=LITTLE_TO_DRAW,
        table=X2APIC_OPT_OUT,
    ),
    "bochs_wide_ids_need_x2apic": Row(
        {"cpus": 2}, bochs=True, size="640x480", simd="avx512", apic="x2apic",
        madt=madt(*map(local_x2apic, [0, 1, 70000])), found=3, table=X2APIC_OPT_OUT,
        options={"cpus": 2, **LITTLE_TO_DRAW},
    ),

    # Firmware and media
    "uefi_pc_cdrom_with_model_in_low_memory": uefi(with_model=True),
    "uefi_q35_usb": uefi({"board": "q35", "medium": "usb"}),
    "uefi_q35_disk_with_framebuffer_in_ram": uefi(
        {"board": "q35", "medium": "disk", "video": "-device ramfb"}
    ),
    "uefi_framebuffer_at_address_0": uefi(
        {"video": "-device virtio-gpu-pci"}, bpp=0, notices=(NO_SCREEN,)
    ),
    "uefi_no_video": uefi({"video": ""}, bpp=0, notices=(NO_SCREEN,)),
    "bios_q35_cdrom": Row(pc(board="q35")),
    "bios_pc_disk": Row(pc(medium="disk")),
    "bios_q35_usb": Row(pc(board="q35", medium="usb")),
    "like_virtualbox": Row(
        pc(1, "", "-device VGA,vgamem_mb=4,edid=off", board="pc,hpet=off", memory_mib=64,
           cpu="max,-fma,-f16c"),
        size="1300x700", gets="1024x768", madt=b"", notices=("enable the I/O APIC",),
    ),

    # CPUs
    **{f"cpus_{count}": Row(pc(count)) for count in (64, 8, 3, 2, 1)},
    "cpus_limited_by_option": Row(pc(4), options={"cpus": 3}, cpus=3, found=4),
    "whole_cores_before_smt_siblings": Row(
        pc(6, "-smp 6,cores=3,threads=2"), options={"cpus": 4}, cpus=4, found=6,
        apic_ids=[0, 2, 4, 1], kinds="---S",
    ),
    "performance_cores_before_efficiency_cores": Row(
        pc(6, "-smp 6,cores=3,threads=2"), options={"cpus": 4, "test-efficient": 0b001100},
        cpus=4, found=6, apic_ids=[0, 4, 2, 1], kinds="PPES",
    ),
    "sparse_apic_ids": Row(pc(6, "-smp 6,sockets=2,cores=3")),
    "disabled_entries": Row(pc(2, "-smp 2,maxcpus=8")),
    "duplicate_entries_and_boot_cpu_last": Row(
        pc(4), cpus=3,
        madt=madt(*map(local_apic, [2, 2, 255, 1]), local_apic(3, ONLINE_CAPABLE),
                  local_x2apic(1), local_apic(0)),
    ),
    "x2apic_entries_only": Row(pc(3), madt=madt(*map(local_x2apic, range(3)))),
    "phantom_cpu_is_replaced": Row(
        pc(3), madt=madt(*map(local_apic, [0, 9, 1, 2])), options={"cpus": 3}, found=4,
        notices=("APIC id 9 did not start",),
    ),
    "room_for_300_cpus": Row(
        pc(3), madt=madt(*map(local_x2apic, range(300))), found=300,
        notices=(*(f"id {n} did not start" for n in range(3, 255)),
                 *(f"id {n} cannot be reached" for n in range(255, 300))),
    ),
    "late_cpu": Row(
        pc(4), options={"test-late": 2}, cpus=3, found=4, notices=("APIC id 2 did not start",)
    ),
    "weaker_cpu": Row(
        pc(2, f"-smp 2,cores=3,maxcpus=3 {WEAKER_CPU}"), found=3, notices=("APIC id 2 lacks",)
    ),
    "no_madt": Row(pc(), madt=b"", cpus=1, notices=("enable the I/O APIC",)),
    "no_acpi": Row(pc(board="pc,acpi=off"), cpus=1, clock="pit", notices=(NO_ACPI,)),
    "no_apic": Row(pc(1, cpu="max,-apic"), apic="none"),
    "interrupt_storm": Row(pc(3), options={"test-storm": "on"}, cpus=2, found=3, kinds="---"),

    # Instruction sets
    "qemu64": Row(pc(cpu="qemu64"), simd="sse2"),
    "nehalem": Row(pc(cpu="Nehalem"), simd="sse2"),
    "no_xsave": Row(pc(cpu="max,-xsave"), simd="sse2"),
    "no_fma": Row(pc(cpu="max,-fma")),
    "no_nx": Row(pc(cpu="max,-nx")),
    "safe_entry": Row(
        pc(), options=SAFE_OPTIONS, cpus=1, found=2, simd="sse2"
    ),

    # Video
    "3840x2160": Row(
        pc(video="-device VGA,vgamem_mb=64,xres=3840,yres=2160", uefi=True), size="3840x2160",
        options=LITTLE_TO_DRAW,
    ),
    **{
        f"bpp_{bits}": Row(pc(), size="640x480", grub=mode(f"640x480x{bits}"), bpp=bits)
        for bits in (15, 16, 24)
    },
    "uefi_monitor": monitor("1600x900", "1600x900", uefi=True),
    "uefi_width_that_is_no_multiple_of_8": monitor("1366x768", "1360x768", uefi=True),
    "uefi_default_window": monitor("1280x800", "1280x720", uefi=True),
    "bios_monitor": monitor("1440x900", "1440x900"),
    "bios_monitor_gets_the_best_of_its_shape": monitor("2048x1152", "1920x1080"),
    "bios_monitor_of_unheard_of_size": monitor("1030x770", "1024x768"),
    "bios_default_window": monitor("1280x800", "1280x720"),
    "bios_no_edid": monitor("1920x1080", "1280x720", "VGA,edid=off"),
    "cirrus": Row(pc(video="-device cirrus-vga"), size="640x480", bpp=24),
    "padded_pitch": layout(32, 1280, "off"),
    "red_first": layout(32, 1204, "on"),
    "odd_pitch_24_bits_red_first": layout(24, 911, "on"),
    "odd_pitch_32_bits": layout(32, 1207, "off"),
    "size_that_the_card_lacks": Row(pc(), size="700x500", gets="640x480"),
    "text_mode": Row(pc(), grub=mode("text"), bpp=0, notices=("text mode",)),
    "no_video": Row(pc(video=""), size="333x111", bpp=0, notices=("drawing off screen",)),

    # Missing devices
    "no_pit": Row(pc(board="pc,pit=off")),
    "no_hpet": Row(pc(board="pc,hpet=off")),
    "no_pm_timer": Row(pc(), grub=("acpi --exclude=FACP",), clock="hpet"),
    "no_timer_at_all": Row(
        pc(board="pc,acpi=off,pit=off,hpet=off"), cpus=1, clock="none",
        notices=("no timer", NO_ACPI),
    ),
    "no_keyboard_controller": Row(pc(board="q35,i8042=off"), notices=(NO_KEYBOARD,)),
    "no_serial_port": Row(pc(serial=False)),

    # Memory
    "6_gib": Row(pc(memory_mib=6144)),
    "fragmented_memory": Row(
        pc(memory_mib=64), size="1024x768",
        grub=tuple(f"cutmem {start}K {start + 12}K" for start in range(9000, 60000, 1500)),
    ),
}
