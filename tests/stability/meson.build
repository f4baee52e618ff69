# `run` and `write-release` use these. They build program/ themselves, with each release's headers.
executable('test_coverage', 'test_coverage.c',
  include_directories: root_include, dependencies: [marrow_dep, cmocka_dep])
if get_option('tools')
  executable('write_files', 'writer/edits.c', 'writer/expected.c', 'writer/main.c',
    c_args: strict_warnings, dependencies: tools_dep)
endif

# The whole API on files that are already baked, for systems that build the runtime alone.
first_release = meson.current_source_dir() / 'releases/1.0.0'
if zstd_dep.found()
  test('whole_api',
    executable('whole_api', 'program/assets.c', 'program/crowds.c', 'program/files.c',
      'program/main.c', 'program/playback.c', 'program/poses.c', 'program/bodies.c',
      'program/player.c', 'program/gpu.c',
      dependencies: [marrow_dep, cmocka_dep]),
    workdir: first_release, suite: 'released_files', timeout: 600)
endif
