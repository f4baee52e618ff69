install_subdir('../runtime/include/marrow', install_dir: get_option('includedir'))
subdir('amalgamation')

pkgconfig = import('pkgconfig')
description = 'Animates and skins crowds of baked characters'
variables = {'shaderdir': '${prefix}' / get_option('datadir') / 'marrow/shaders'}
if wants_shared
  pkgconfig.generate(libmarrow_shared, description: description, libraries_private: runtime_deps,
    variables: variables)
else
  # Given the target, Meson would also require cglm and xxHash, which only building it needs.
  pkgconfig.generate(name: 'marrow', description: description, variables: variables,
    libraries: ['-L${libdir}', '-lmarrow', runtime_deps])
endif

if get_option('tools')
  install_subdir('../tools/include/marrow', install_dir: get_option('includedir'))
  # Given the target, Meson would also require the -dev package of all that the library links.
  pkgconfig.generate(name: 'marrow-bake', description: 'Bakes character exports for marrow',
    requires: 'marrow', libraries: ['-L${libdir}', '-lmarrow-bake'])
endif

# Meson's own module for these would need CMake in order to build marrow.
cmake_values = {
  'version': meson.project_version(),
  'pointer_bytes': cc.sizeof('void *'),
  'libdir': get_option('prefix') / get_option('libdir'),
  'bindir': get_option('prefix') / get_option('bindir'),
  'includedir': get_option('prefix') / get_option('includedir'),
  'static_name': wants_static ? import('fs').name(libmarrow.full_path()) : '',
  'shared_name': wants_shared ? import('fs').name(libmarrow_shared.full_path()) : '',
  'bake_name': get_option('tools') ? import('fs').name(libmarrow_bake.full_path()) : '',
  'import_prefix': cc.get_argument_syntax() == 'msvc' ? '' : 'lib',
  'import_suffix': cc.get_argument_syntax() == 'msvc' ? '.lib' : '.dll.a',
  'command_name': get_option('tools') ? import('fs').name(marrow_command.full_path()) : '',
  'math_library': math_dep.found() ? 'm' : '',
  'needs_zstd': zstd_dep.found() ? 'TRUE' : 'FALSE',
}
foreach name : ['marrow-config.cmake', 'marrow-config-version.cmake']
  configure_file(input: name + '.in', output: name, format: 'cmake@', configuration: cmake_values,
    install_dir: get_option('libdir') / 'cmake/marrow')
endforeach

# The page is made by running the command, so it cannot differ from --help.
if get_option('tools') and host_machine.system() != 'windows' and not meson.is_cross_build()
  custom_target(input: 'marrow.1.in', output: 'marrow.1',
    command: [find_program('python3'), files('write_manual.py'), marrow_command, '@INPUT@',
      '@OUTPUT@'],
    install: true, install_dir: get_option('mandir') / 'man1', install_tag: 'man')
endif
