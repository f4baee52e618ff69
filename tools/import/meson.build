tools_sources += files('import.c')

tools_sources += files('common/load.c', 'common/shear.c', 'common/text.c')
if for_windows
  tools_sources += files('common/encoding_win32.c')
else
  tools_sources += files('common/encoding_posix.c')
  tools_deps += dependency('iconv')
endif

tools_sources += files('sampling/keys.c')

subdir('assimp')
subdir('fbx')
subdir('gltf')
