public_include = include_directories('include')

runtime_sources = format_sources
runtime_deps = [math_dep]
# With threads, WebAssembly loads only in a page that has special headers.
if host_machine.system() != 'emscripten'
  runtime_deps += dependency('threads')
endif
# A section for each function and constant lets a static link drop those that a program never uses.
runtime_args = strict_warnings + cc.get_supported_arguments(
  cc.get_argument_syntax() == 'msvc' ? ['/Gy', '/Gw'] : ['-ffunction-sections', '-fdata-sections'])

# Both are used through their headers alone, so nothing that links the runtime needs them.
# cglm's quat.h compiles alone from 0.8.4. XXH3, the files' checksum, is stable from xxHash 0.8.0.
runtime_header_deps = []
foreach name, version : {'cglm': '>= 0.8.4', 'libxxhash': '>= 0.8.0'}
  found = dependency(name, version: version, include_type: 'system')
  runtime_header_deps += found.partial_dependency(compile_args: true, includes: true)
endforeach

wants_shared = get_option('default_library') != 'static'
wants_static = get_option('default_library') != 'shared'

# Both libraries are made of the same objects. On Windows, dllexport in those would make a program
# that links the static one export marrow too, so there the DLL gets a list.
shared_extras = {}
if wants_shared and host_machine.system() == 'windows'
  shared_extras = {'vs_module_defs': custom_target(output: 'marrow.def', depfile: 'marrow.def.d',
    command: [find_program('python3'), files('../packaging/list_exports.py'),
      meson.current_source_dir() / 'include/marrow', '@OUTPUT@', '@DEPFILE@'])}
elif wants_shared
  runtime_args += '-DMW_API=__attribute__((visibility("default")))'
  # Our own calls of public functions stay direct, and can be inlined.
  runtime_args += cc.get_supported_arguments('-fno-semantic-interposition')
  shared_extras = {'link_args': cc.get_supported_link_arguments('-Wl,-Bsymbolic-functions')}
endif

# Each folder uses only those above it.
subdir('base')
subdir('platform')
subdir('jobs')
subdir('kernels')
subdir('asset')
subdir('pose')
subdir('skin')
subdir('link')
subdir('ik')
subdir('parts')
subdir('plant')
subdir('spring')
subdir('raycast')
subdir('motion')
subdir('curve')
subdir('blend_space')
subdir('transition')
subdir('animator')
subdir('crowd')
subdir('gpu')
subdir('shaders')

# The command and the tests use private symbols too, so this one is always built.
libmarrow = static_library('marrow', runtime_sources,
  c_args: runtime_args,
  link_whole: kernel_libraries,
  include_directories: [root_include, public_include],
  dependencies: runtime_deps + runtime_header_deps,
  gnu_symbol_visibility: 'hidden',
  install: wants_static and not meson.is_subproject())
marrow_dep = declare_dependency(link_with: libmarrow, include_directories: public_include,
  dependencies: runtime_deps + runtime_header_deps)

if wants_shared
  # The soname does not follow the version: no release may break the ABI.
  libmarrow_shared = shared_library('marrow',
    objects: libmarrow.extract_all_objects(recursive: true),
    dependencies: runtime_deps,
    soversion: '1',
    install: true,
    kwargs: shared_extras)
endif

# What dependency('marrow') gives a parent project.
marrow_public_dep = declare_dependency(include_directories: public_include,
  link_with: wants_shared ? libmarrow_shared : libmarrow)
meson.override_dependency('marrow', marrow_public_dep)
