parser_sources = kernel_pure_sources + panel_pure_source + files('firmware.c')
parsers = static_library('parsers', parser_sources, dependencies: core_deps['host'], native: bare_metal)

renamed_bytes = static_library(
  'renamed-bytes',
  '../../arch/x86_64/bytes.c',
  c_args: [
    '-ffreestanding',
    '-Dmemcpy=kernel_memcpy',
    '-Dmemmove=kernel_memmove',
    '-Dmemset=kernel_memset',
    '-Dmemcmp=kernel_memcmp',
  ],
  native: bare_metal,
)

foreach name : ['acpi', 'bytes', 'cpus', 'input', 'memory', 'multiboot2', 'page_pool', 'panel', 'usb']
  program = executable(
    'test_' + name,
    f'test_@name@.c',
    link_with: [parsers, renamed_bytes],
    dependencies: [cmocka, core_deps['host']],
    native: bare_metal,
  )
  test('x86_64 ' + name, program, suite: 'unit')
endforeach

foreach name : ['acpi', 'command_line', 'hid', 'multiboot2', 'usb_descriptors']
  program = executable(
    'seeded_' + name,
    files(f'fuzz/@name@.c', 'fuzz/seeded.c'),
    link_with: parsers,
    dependencies: core_deps['host'],
    native: bare_metal,
  )
  test('seeded fuzz ' + name, program, suite: 'unit')

  # The code under test is compiled again, so that libFuzzer sees its branches.
  if meson.get_compiler('c', native: bare_metal).get_id() == 'clang'
    sanitizers = ['-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']
    executable(
      'fuzz_' + name,
      parser_sources + files(f'fuzz/@name@.c'),
      files('../../core/option_parser.c', '../../core/scene_options.c', '../../core/scan.c'),
      c_args: sanitizers,
      link_args: sanitizers,
      dependencies: core_deps['host'],
      build_by_default: false,
      native: bare_metal,
    )
  endif
endforeach

if not bare_metal
  subdir_done()
endif

# Kernels for tests/boot.
foreach name : ['echo', 'faults', 'probe']
  executable(
    name + '.elf',
    'kernels' / name + '.c',
    dependencies: kernel_dep,
    link_depends: kernel_script,
  )
endforeach

usb_wrapped = []
foreach name : [
  'hid_parse_layout',
  'scene_options_preview',
  'usb_device_open',
  'usb_parse_configuration',
  'usb_take_transfer_event',
  'xhci_ring_doorbell',
]
  usb_wrapped += '-Wl,--wrap=' + name
endforeach
executable(
  'bad_usb.elf',
  files('kernels/echo.c', 'kernels/usb_meddler.c'),
  dependencies: kernel_dep,
  link_args: usb_wrapped,
  link_depends: kernel_script,
)

wrapped = ['-Wl,--strip-debug'] # GRUB would load the debug information too.
foreach name : [
  'cpu_core_kind',
  'interrupts_acknowledge',
  'lapic_send',
  'multiboot2_parse',
  'platform_finish',
  'platform_start_cpus',
]
  wrapped += '-Wl,--wrap=' + name
endforeach
foreach demo : demos
  if demo['name'] == 'model'
    executable(
      'meddled.elf',
      'kernels/meddler.c',
      objects: demo['kernel'].extract_all_objects(recursive: false),
      link_whole: demo['kernel-parts'],
      dependencies: [demo_common_deps['kernel'], kernel_program_dep],
      link_args: wrapped,
      link_depends: kernel_script,
    )
  endif
endforeach
