executable('bench_blend_space', 'blend_space.c', c_args: strict_warnings, dependencies: marrow_dep)

cpp_options = ['cpp_std=c++17', 'optimization=3']

if get_option('tools') and host_machine.system() != 'windows'
  executable('bench_instructions', 'instructions.c',
    c_args: strict_warnings, dependencies: marrow_dep)
endif

# Sanitizers would make the timings meaningless, and need both compilers to be of one make.
if (get_option('b_sanitize') == 'none' and not meson.is_cross_build()
    and add_languages('cpp', native: false, required: false))
  pool_rivals = [dependency('openmp', language: 'cpp', required: false),
    dependency('tbb', version: '>= 2021', method: 'pkg-config', required: false)]
  if pool_rivals[0].found() and pool_rivals[1].found()
    executable('bench_pool', 'pool_bench.cpp', override_options: cpp_options,
      include_directories: root_include, dependencies: [marrow_dep, pool_rivals])
  endif
  if host_machine.system() != 'windows'
    # These load marrow. What is compiled here, the plain writes and the engine's culling, should be
    # as fast as this machine allows.
    foreach name, sources : {'release': ['release_bench.cpp'], 'field': ['field_bench.cpp', 'field.cpp']}
      executable('bench_' + name, sources, override_options: cpp_options,
        cpp_args: meson.get_compiler('cpp').get_supported_arguments('-march=native', '-fno-math-errno'),
        include_directories: [root_include, public_include],
        dependencies: cc.find_library('dl', required: false))
    endforeach
  endif
endif

if get_option('tools')
  # Declared without ozz too, so that clang-tidy knows its flags.
  libozz_subject = static_library('ozz-subject', 'ozz_subject.c',
    c_args: strict_warnings, dependencies: tools_dep)
  executable('bench_mixing', 'mixing.c', c_args: strict_warnings, dependencies: tools_dep)
endif

executable('bench_body', 'body.c', c_args: strict_warnings, dependencies: marrow_dep)

ozz_prefix = get_option('ozz_prefix')
if ozz_prefix != ''
  assert(get_option('tools'), 'the comparison with ozz reads source files; set -Dtools=true')
  add_languages('cpp', native: false)
  ozz_libraries = []
  foreach name : ['animation_offline', 'animation', 'geometry', 'base']
    ozz_libraries += meson.get_compiler('cpp').find_library('ozz_' + name, dirs: ozz_prefix / 'lib')
  endforeach
  # ozz's maths is inline, so the adapter is compiled as its libraries should be.
  executable('bench_ozz', 'ozz_bench.cpp', 'ozz_character.cpp',
    cpp_args: ['-march=native', '-DNDEBUG', '-isystem', ozz_prefix / 'include'],
    override_options: cpp_options,
    link_with: libozz_subject, dependencies: [tools_dep, ozz_libraries])
endif

acl_prefix = get_option('acl_prefix')
if acl_prefix != ''
  assert(get_option('tools'), 'the comparison with ACL reads source files; set -Dtools=true')
  add_languages('cpp', native: false)
  executable('bench_acl', 'acl_bench.cpp',
    cpp_args: ['-march=native', '-DNDEBUG', '-isystem', acl_prefix / 'includes',
      '-isystem', acl_prefix / 'external/rtm/includes'],
    override_options: cpp_options, link_with: libozz_subject, dependencies: tools_dep)
endif

# Programs that take a baked file. They are run by hand, since their figures depend on the machine.
executable('bench_parts', 'parts.c', include_directories: root_include, dependencies: marrow_dep)
executable('bench_presets', 'presets.c',
  include_directories: root_include, dependencies: marrow_dep)
executable('bench_overlap', 'overlap.c',
  include_directories: root_include, dependencies: marrow_dep)
executable('bench_gpu_clips', 'gpu_clips.c',
  include_directories: root_include, dependencies: marrow_dep)
