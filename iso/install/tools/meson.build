# A folder of their own, because the benchmark and the `bench` demo have the same file name.
foreach folder, tool : host_tools
  custom_target(
    input: tool,
    output: fs.name(tool.full_path()),
    command: copy_program,
    install: true,
    install_dir: products_dir / 'iso' / folder,
  )
endforeach
