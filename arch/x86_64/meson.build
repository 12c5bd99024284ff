# These touch no hardware, so the tests also build them for the host.
kernel_pure_sources = files(
  'pure/acpi.c',
  'pure/cpu_registers.c',
  'pure/hid_layout.c',
  'pure/hid_report.c',
  'pure/input_queue.c',
  'pure/memory_map.c',
  'pure/multiboot2.c',
  'pure/page_pool.c',
  'pure/page_tables.c',
  'pure/ps2_codes.c',
  'pure/topology.c',
  'pure/usb_descriptors.c',
  'pure/xhci_contexts.c',
  'pure/xhci_rings.c',
)
panel_pure_source = files('uefi/panel.c')
if not bare_metal
  subdir_done()
endif

kernel_port = static_library(
  'port-x86_64',
  kernel_pure_sources,
  files(
    'boost.c',
    'boot.S',
    'bytes.c',
    'clock.c',
    'cpu.c',
    'dispi.c',
    'exception.c',
    'idle.c',
    'idt.c',
    'machine.c',
    'main.c',
    'mtrr.c',
    'paging.c',
    'panic.c',
    'pci.c',
    'poll.c',
    'power.c',
    'ps2.c',
    'refuse_32_bit.S',
    'roster.c',
    'serial.c',
    'smp.c',
    'switch_stack.S',
    'trampoline.S',
    'usb/device.c',
    'usb/errand.c',
    'usb/hid.c',
    'usb/hub.c',
    'usb/tree.c',
    'usb/usb.c',
    'usb/xhci.c',
    'usb/xhci_start.c',
    'vectors.S',
    'video.c',
  ),
  dependencies: core_deps['kernel'].partial_dependency(includes: true),
)

# These run inside interrupts, which do not save the vector registers.
interrupt_path = static_library(
  'port-x86_64-interrupts',
  files('interrupts.c', 'lapic.c'),
  c_args: '-mgeneral-regs-only',
  dependencies: core_deps['kernel'].partial_dependency(includes: true),
)

# A kernel with a program_main of its own is an executable with `dependencies: kernel_dep` and
# `link_depends: kernel_script`.
kernel_script = files('kernel.ld')
kernel_link_args = ['-nostdlib', '-static', '-Wl,--gc-sections,--build-id=none,-z,max-page-size=4096,-z,noexecstack']
kernel_dep = declare_dependency(
  link_whole: [kernel_port, interrupt_path],
  dependencies: core_deps['kernel'],
  link_args: kernel_link_args + ['-T' + meson.current_source_dir() / 'kernel.ld', '-lgcc'],
)

# One with a `main` takes kernel_program_dep.
if 'library' in musl
  libc_port = static_library(
    'port-x86_64-libc',
    files('libc/calendar.c', 'libc/console.c', 'libc/entry.S', 'libc/files.c', 'libc/start.c', 'libc/syscalls.c'),
    c_args: musl_args + '-D_DEFAULT_SOURCE',
    dependencies: core_deps['kernel'].partial_dependency(includes: true),
  )
  kernel_program_dep = declare_dependency(
    link_whole: libc_port,
    dependencies: [app_deps['kernel'], kernel_dep],
    link_args: [musl['library'], '-lgcc'],
  )
endif

# GRUB runs this under UEFI, to set the monitor's own mode.
panel_program = executable(
  'panel.efi',
  panel_pure_source,
  files('uefi/header.S', 'uefi/main.c'),
  include_directories: root_include,
  c_args: ['-fpic', '-mcmodel=small', '-fvisibility=hidden', '-mgeneral-regs-only'],
  link_args: [
    '-nostdlib',
    '-static',
    '-T' + meson.current_source_dir() / 'uefi/panel.ld',
    '-Wl,--oformat=binary,--build-id=none,-z,noexecstack',
  ],
  link_depends: files('uefi/panel.ld'),
)
