for_windows = host_machine.system() == 'windows'

# A few files are C++, to catch what C++ libraries throw.
add_languages('cpp', native: false)
tools_include = [root_include, include_directories('include')]
tools_args = strict_warnings
tools_cpp_args = meson.get_compiler('cpp').get_supported_arguments('-Wconversion', '-Wshadow')
if get_option('b_sanitize').contains('address')
  tools_args += '-DARENA_UNPOOLED'
endif

# libmarrow-bake. Each folder adds its sources, and the libraries that those need.
tools_sources = []
tools_deps = []
subdir('base')
subdir('scene')
subdir('import')
subdir('bake')
subdir('retarget')
subdir('gait')
subdir('recipe')
subdir('baker')

# The command, which uses the library's insides too.
subdir('verify')
subdir('export')
subdir('system')
subdir('preview')
subdir('view')
subdir('cli')
marrow_command = executable('marrow', cli_sources,
  c_args: tools_args, dependencies: cli_deps, install: true)
