project(
  'tessera',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'optimization=2', 'debug=true'],
)

# With a cross file, "host machine" is the bare-metal kernel and host programs are `native: true`.
bare_metal = host_machine.system() == 'none'
root_include = include_directories('.')

subdir('gfx')
