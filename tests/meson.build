# The C unit tests. Each folder registers its own with test(..., suite: 'unit'), links `cmocka` and
# builds with `native: bare_metal`. The Python tests are run by `./tessera test`.
cmocka = dependency('cmocka', native: bare_metal, required: false)
if not cmocka.found()
  summary('units', 'This build has no unit tests. ' + remedy.format('libcmocka-dev'), section: 'Left out')
  subdir_done()
endif

subdir('arch')
subdir('core')
subdir('gfx')
subdir('gl')
subdir('demos')
subdir('baker')
subdir('model')
