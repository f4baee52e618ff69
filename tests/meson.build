fs = import('fs')
test_args = ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())]

# Each folder adds {'name', 'sources', 'suite'} to one of these lists; a test is a program.
# It may add 'helpers': sources that several tests share, named from tests/unit.
runtime_tests = [] # need only libmarrow
tools_tests = []   # also import or bake
baker_tests = []   # need only libmarrow-bake and libmarrow
subdir('unit/jobs')
subdir('unit/base')
subdir('unit/import')
subdir('unit/bake')
subdir('unit/recipe')
subdir('unit/baker')
subdir('unit/lod')
subdir('unit/runtime')
subdir('unit/crowd')
subdir('unit/parts')
subdir('unit/playback')
subdir('unit/body')
subdir('unit/player')

# Real exports, which are not part of the project. Tests that need one skip without it.
test_environment = {'MARROW_MODELS': meson.project_source_root() / '../shared/conformance/models'}

# Few systems have a decimal-comma locale installed, so the tests get one of their own.
test_data = []
localedef = find_program('localedef', required: false)
if localedef.found() and fs.exists('/usr/share/i18n/locales/de_DE')
  test_data += custom_target(output: 'de_DE.UTF-8',
    command: [localedef, '-i', 'de_DE', '-f', 'UTF-8', '@OUTPUT@'], build_by_default: true)
  test_environment += {'LOCPATH': meson.current_build_dir()}
endif

test_groups = [[runtime_tests, marrow_dep]]
if get_option('tools')
  librig = static_library('rig', 'support/rig.c', 'support/rig_measure.c', 'support/rig_scene.c',
    dependencies: [tools_dep, cmocka_dep])
  test_groups += [[tools_tests, declare_dependency(link_with: librig, dependencies: tools_dep)]]
  test_groups += [[baker_tests, declare_dependency(dependencies: [marrow_bake_dep, math_dep],
    compile_args: '-DHAS_ASSIMP=@0@'.format(assimp_dep.found().to_int()))]]
endif
# These start first, so that no core waits for them at the end.
slowest = ['crowd_shortage', 'crowd_stress', 'test_bake_bound', 'test_baker_interruptions']
# A helper is compiled once, and so clang-tidy reads it once.
helper_libraries = {}
foreach group : test_groups
  foreach entry : group[0]
    helpers = []
    foreach path : entry.get('helpers', [])
      if path not in helper_libraries
        helper_libraries += {path: static_library(path.underscorify(), 'unit' / path,
          c_args: test_args, include_directories: root_include,
          dependencies: [group[1], cmocka_dep])}
      endif
      helpers += helper_libraries[path]
    endforeach
    program = executable(entry['name'], entry['sources'], link_with: helpers,
      c_args: test_args, include_directories: root_include, dependencies: [group[1], cmocka_dep])
    test(entry['name'], program, suite: entry['suite'], timeout: 600,
      env: test_environment, depends: test_data, priority: (entry['name'] in slowest).to_int())
  endforeach
endforeach

subdir('unit/cli')
subdir('unit/retarget')
subdir('avx512')
subdir('headers')
subdir('docs')
subdir('stability')
subdir('unit/preview')
subdir('conformance')
subdir('bench')
subdir('scaling')
subdir('neon')
subdir('demo')
subdir('gpu')
subdir('town')
if get_option('fuzz')
  subdir('fuzz')
endif
