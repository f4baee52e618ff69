tools_sources += files('syntax/ascii.c', 'syntax/binary.c', 'syntax/number.c', 'syntax/record.c')
tools_deps += dependency('zlib')

tools_sources += files('ignored.c', 'materials.c', 'nodes.c', 'objects.c', 'read.c', 'settings.c',
  'textures.c', 'transforms.c')

tools_sources += files('mesh/elements.c', 'mesh/meshes.c', 'mesh/shapes.c', 'mesh/skins.c',
  'mesh/smoothing.c', 'mesh/triangulate.c')

tools_sources += files('animation/clips.c', 'animation/curve.c', 'animation/keys.c',
  'animation/layers.c', 'animation/takes.c', 'animation/tangents.c')
