runtime_sources += files('contents.c', 'describe.c', 'lookup.c', 'materials.c', 'open.c')

# ZSTD_findFrameCompressedSize joined the stable API in 1.4.0.
zstd_dep = dependency('libzstd', version: '>= 1.4.0', required: get_option('zstd'))
runtime_sources += files(zstd_dep.found() ? 'unzstd.c' : 'unzstd_absent.c')
runtime_deps += zstd_dep
runtime_sources += files('playback.c')
