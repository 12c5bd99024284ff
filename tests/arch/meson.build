if not bare_metal
  subdir_done()
endif

# Kernels for tests/boot.
foreach name : ['faults', 'probe']
  executable(
    name + '.elf',
    'kernels' / name + '.c',
    dependencies: kernel_dep,
    link_depends: kernel_script,
  )
endforeach
