tools_sources += files('budget.c', 'import.c')

tools_sources += files('common/encoding.c', 'common/load.c', 'common/text.c')
tools_deps += [dependency('iconv'), dependency('libutf8proc', version: '>= 2.2')]

tools_sources += files('sampling/keys.c', 'sampling/markers.c', 'sampling/miss.c',
  'sampling/probes.c', 'sampling/rate.c', 'sampling/sampler.c', 'sampling/source_clip.c',
  'sampling/stray_keys.c')

subdir('assimp')
subdir('fbx')
subdir('gltf')
