assimp_dep = dependency('assimp', version: '>= 5.2', include_type: 'system',
  required: get_option('assimp'))
pugixml_dep = dependency('pugixml', include_type: 'system', required: get_option('assimp'))
if not pugixml_dep.found()
  assimp_dep = pugixml_dep
endif
if assimp_dep.found()
  tools_sources += files('call.cpp', 'clips.c', 'damage.c', 'files.c', 'losses.c', 'maps.c',
    'materials.c', 'mended_clips.c', 'mended_morphs.c', 'meshes.c', 'morphs.c', 'nodes.c', 'read.c',
    'skins.c', 'textures.c', 'unread.c')
  tools_sources += files('collada/animations.c', 'collada/channels.c', 'collada/clips.c',
    'collada/document.c', 'collada/mend.c', 'collada/morphs.c', 'collada/polyline.c',
    'collada/skins.c', 'collada/stand_ins.c', 'collada/xml.cpp')
  tools_deps += [assimp_dep, pugixml_dep]
else
  tools_sources += files('absent.c')
endif

tools_sources += for_windows ? files('isolate_win32.c') : files('isolate_posix.c', 'transfer.c')
tools_args += '-DBUILD_IS_SANITIZED=@0@'.format((get_option('b_sanitize') != 'none').to_int())
