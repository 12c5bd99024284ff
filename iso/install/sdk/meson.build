install_subdir('../../../core/include/tessera', install_dir: get_option('includedir'))

# The launcher finds these where they lie in a checkout. A demo includes the private headers.
install_subdir('../../../gfx/include', install_dir: products_dir / 'gfx')
install_subdir('../../../gl/include', install_dir: products_dir / 'gl')
install_subdir('../../../core', install_dir: products_dir)
install_subdir('../../../demos/common', install_dir: products_dir / 'demos')
install_data('../../../arch/x86_64/kernel.ld', install_dir: products_dir / 'arch/x86_64')
install_subdir('../../bench/programs', install_dir: products_dir / 'iso/bench')
install_data('../../../demos/gears.c', install_dir: products_dir / 'demos')
install_subdir('../../sdk/starter', install_dir: products_dir / 'iso/sdk')

foreach port : runtime_parts.keys()
  name = port == 'host' ? 'tessera-app' : 'tessera-app-kernel'
  home = '${prefix}' / products_dir
  import('pkgconfig').generate(
    name: name,
    description: port == 'host' ? 'A Tessera program, as a process' : 'A Tessera program, as a kernel',
    extra_cflags: sdk_flags['exact'] + sdk_flags[port + '-compile'],
    libraries: [
      sdk_flags[port + '-link'],
      port == 'kernel' ? '-Wl,-T,' + home / 'arch/x86_64/kernel.ld' : [],
      home / f'iso/sdk/lib@name@.a',
      sdk_flags[port + '-libraries'],
    ],
  )

  if port in glut_archives
    name = name.replace('app', 'glut')
    import('pkgconfig').generate(
      name: name,
      description: 'OpenGL, GLU and GLUT for a Tessera program',
      extra_cflags: ['-I' + home / 'gl/include', port == 'kernel' ? '-idirafter/usr/include' : []],
      libraries: [sdk_flags['glu'], home / f'glut/lib@name@.a'],
      requires: name.replace('glut', 'app'),
    )
  endif
endforeach
