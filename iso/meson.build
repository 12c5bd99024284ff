python = find_program('python3', native: true)
strip = find_program('strip')

# The host tools that could be built, by the folder that they are in. Each folder adds its own.
host_tools = {}
subdir('baker')
subdir('bench')

# The launcher reads each demo's name and menu line from here.
demo_lines = []
foreach demo : demos
  demo_lines += demo['name'] + '\t' + demo['description']
endforeach
demo_list = configure_file(
  input: 'demos.txt.in',
  output: 'demos.txt',
  configuration: {'demos': '\n'.join(demo_lines)},
)

products_dir = get_option('libexecdir') / 'tessera'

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
  'launcher/image.py',
  'launcher/menu.py',
  'launcher/scenes.py',
  'launcher/theme.py',
  'launcher/theme.txt',
)

can_make_image = find_program('grub-mkrescue', 'grub2-mkrescue', native: true, required: false).found()
if bare_metal and not can_make_image
  warning('tessera.iso is left out: GRUB is missing. `./tessera iso --out FILE` names what to install.')
endif

subdir('install')
