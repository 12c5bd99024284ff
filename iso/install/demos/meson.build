foreach demo : demos
  custom_target(
    input: demo['host'],
    output: demo['host'].name(),
    command: copy_program,
    install: true,
    install_dir: products_dir / 'demos',
  )
endforeach
