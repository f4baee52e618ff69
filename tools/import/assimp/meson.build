assimp_dep = dependency('assimp', version: '>= 5.2', include_type: 'system',
  required: get_option('assimp'))
if assimp_dep.found()
  tools_sources += files('call.cpp', 'clips.c', 'damage.c', 'files.c', 'losses.c', 'maps.c', 'materials.c', 'textures.c',
    'meshes.c', 'morphs.c', 'nodes.c', 'read.c', 'skins.c')
  tools_deps += assimp_dep
else
  tools_sources += files('absent.c')
endif

tools_sources += for_windows ? files('isolate_win32.c') : files('isolate_posix.c', 'transfer.c')
tools_args += '-DBUILD_IS_SANITIZED=@0@'.format((get_option('b_sanitize') != 'none').to_int())
