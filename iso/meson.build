python = find_program('python3', native: true)
strip = find_program('strip')
products_dir = get_option('libexecdir') / 'tessera'

# The host tools that could be built, by the folder that they are in. Each folder adds its own.
host_tools = {}
subdir('baker')
subdir('bench')
subdir('mesa')
has_sdk = 'library' in musl and demos.length() > 0
if has_sdk
  subdir('sdk')
endif

# The launcher reads each demo's name and menu line from here.
demo_lines = []
foreach demo : demos
  demo_lines += demo['name'] + '\t' + demo['description']
endforeach
demo_list = configure_file(
  input: 'table.txt.in',
  output: 'demos.txt',
  configuration: {'rows': '\n'.join(demo_lines)},
)

# All that the launcher uses to make an image. It has the host programs check the options.
image_contents = []
foreach demo : bare_metal ? demos : []
  # GRUB would load the debug information too.
  stripped_kernel = custom_target(
    input: demo['kernel'],
    output: demo['name'] + '.elf',
    command: [strip, '--strip-all', '-o', '@OUTPUT@', '@INPUT@'],
    install: true,
    install_dir: products_dir / 'iso',
  )
  image_contents += [stripped_kernel, demo['host']]
endforeach

if bare_metal and demos.length() > 0
  image_contents += custom_target(
    input: panel_program,
    output: 'panel.efi',
    command: ['cp', '@INPUT@', '@OUTPUT@'],
    install: true,
    install_dir: products_dir / 'iso',
    install_mode: 'rw-r--r--',
  )
endif

bunny = '/usr/share/glmark2/models/bunny.obj'
if 'baker' in host_tools and fs.is_file(bunny) and demos.length() > 0
  image_contents += custom_target(
    input: bunny,
    output: 'bunny.tsm',
    command: [host_tools['baker'], '--out', '@OUTPUT@', '--', '@INPUT@'],
    install: true,
    install_dir: products_dir / 'iso',
  )
endif

image_sources = files(
  'launcher/grub_script.py',
  'launcher/image.py',
  'launcher/menu.py',
  'launcher/panel.py',
  'launcher/scenes.py',
  'launcher/stage.py',
  'launcher/theme.py',
  'launcher/theme.txt',
  'launcher/video_modes.py',
  'xorriso_hook.py',
)

can_make_image = find_program('grub-mkrescue', 'grub2-mkrescue', native: true, required: false).found()
if bare_metal and not can_make_image
  warning('tessera.iso is left out: GRUB is missing. `./tessera iso --out FILE` names what to install.')
endif

# What this build has to do without, by the group of packages.sh that a command asks for. The same
# sentence ends the configuration, ends the installation, and is the error of such a command.
remedy = 'Install the Debian packages `@0@`, run `meson setup --wipe` on the build directory, and build again.'
optional_parts = {
  'models': {'built': 'baker' in host_tools, 'loss': 'cannot bake or read a model file'},
  'window': {'built': host_sdl.found(), 'loss': 'cannot open a window for `view`'},
  'programs': {'built': has_sdk, 'loss': 'cannot compile a program'},
  'opengl': {'built': glut_archives.keys().length() > 0, 'loss': 'cannot link a program with OpenGL, and has no `gears`'},
  'mesa': {'built': has_mesa, 'loss': 'cannot hold an OpenGL program against Mesa'},
  'bench': {'built': 'bench' in host_tools, 'loss': 'cannot run `bench`'},
  'bunny': {'built': fs.is_file(bunny), 'loss': 'has no bunny for the `model` demo'},
}
left_out = {}
foreach group, part : optional_parts
  if not part['built']
    packages = run_command('sh', files('packages.sh'), 'list', group, check: true).stdout().strip()
    left_out += {group: 'This build ' + part['loss'] + '. ' + remedy.format(packages)}
  endif
endforeach
if not bare_metal
  left_out += {
    'image': 'This build has no kernels for `run` and `iso`. Configure another with `--cross-file cross-x86_64.ini`.',
  }
endif

left_out_lines = []
foreach group, notice : left_out
  left_out_lines += group + '\t' + notice
endforeach
left_out_list = configure_file(
  input: 'table.txt.in',
  output: 'left-out.txt',
  configuration: {'rows': '\n'.join(left_out_lines)},
)
if demos.length() > 0
  summary(left_out, section: 'Left out')
endif

subdir('install')
