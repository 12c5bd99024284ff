# These touch no hardware, so the tests also build them for the host.
kernel_pure_sources = files(
  'pure/acpi.c',
  'pure/memory_map.c',
  'pure/multiboot2.c',
  'pure/page_tables.c',
  'pure/scancodes.c',
)
if not bare_metal
  subdir_done()
endif

kernel_port = static_library(
  'port-x86_64',
  kernel_pure_sources,
  files(
    'boot.S',
    'bytes.c',
    'clock.c',
    'cpu.c',
    'exception.c',
    'idle.c',
    'idt.c',
    'keyboard.c',
    'machine.c',
    'main.c',
    'mtrr.c',
    'paging.c',
    'panic.c',
    'power.c',
    'refuse_32_bit.S',
    'serial.c',
    'smp.c',
    'trampoline.S',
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

# A kernel is an executable with `dependencies: kernel_dep` and `link_depends: kernel_script`.
kernel_script = files('kernel.ld')
kernel_dep = declare_dependency(
  link_whole: [kernel_port, interrupt_path],
  dependencies: core_deps['kernel'],
  link_args: [
    '-nostdlib',
    '-static',
    '-T' + meson.current_source_dir() / 'kernel.ld',
    '-Wl,--gc-sections,--build-id=none,-z,max-page-size=4096,-z,noexecstack',
    '-lgcc',
  ],
)
