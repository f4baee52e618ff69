project('marrow', 'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  # An engine that has marrow as a subproject gets the static runtime alone, unless it asks for more.
  default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=2'] + (meson.is_subproject()
    ? ['default_library=static', 'tools=false', 'samples=false', 'tests=disabled']
    : ['default_library=both', 'buildtype=debugoptimized']))

cc = meson.get_compiler('c')

# Fusing a multiply and an add changes the last bit, and with it the baker's choices. The kernels
# that want fused arithmetic ask for it by name.
add_project_arguments(cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno'),
  language: 'c')
if host_machine.system() != 'windows'
  add_project_arguments('-D_DEFAULT_SOURCE', language: 'c')
endif
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

# For everything but the tests.
strict_warnings = cc.get_supported_arguments(
  '-Wconversion', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla')
if host_machine.system() == 'windows'
  # MinGW's isnan and isfinite narrow a double in a branch that is never taken.
  strict_warnings += cc.get_supported_arguments('-Wno-float-conversion')
  # On Windows GCC spills AVX registers as if the stack were aligned for them, which it is not.
  add_project_arguments(cc.get_supported_arguments('-Wa,-muse-unaligned-vector-move'),
    language: 'c')
endif
if cc.get_id() == 'msvc'
  # It has <stdatomic.h> only on request, and warns of fopen and the like unless told not to.
  add_project_arguments('/experimental:c11atomics', '/utf-8', '-D_CRT_SECURE_NO_WARNINGS',
    language: 'c')
endif

root_include = include_directories('.')
math_dep = cc.find_library('m', required: false)

subdir('format')
subdir('runtime')
if get_option('tools')
  subdir('tools')
  meson.override_find_program('marrow', marrow_command)
  if host_machine.system() == 'emscripten'
    subdir('integrations/web/baker')
  endif
endif
if not meson.is_subproject()
  subdir('packaging')
endif
if get_option('samples')
  subdir('samples')
endif

cmocka_dep = dependency('cmocka', version: '>= 1.1.5', required: get_option('tests').require(
  'scalar' in instruction_sets,
  error_message: 'the tests compare kernels with the scalar ones; add scalar to instruction_sets'))
if cmocka_dep.found()
  subdir('tests')
endif
