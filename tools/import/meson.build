tools_sources += files('import.c', 'keys.c', 'load.c', 'shear.c', 'text.c')
if for_windows
  tools_sources += files('encoding_win32.c', 'isolate_win32.c')
else
  tools_sources += files('encoding_posix.c', 'isolate_posix.c', 'transfer.c')
  tools_deps += dependency('iconv')
endif
tools_args += '-DBUILD_IS_SANITIZED=@0@'.format((get_option('b_sanitize') != 'none').to_int())

subdir('assimp')
subdir('fbx')
subdir('gltf')
