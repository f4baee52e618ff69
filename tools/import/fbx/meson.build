tools_sources += files('ascii.c', 'binary.c', 'clips.c', 'curve.c', 'elements.c', 'ignored.c',
  'keys.c', 'layers.c', 'materials.c', 'meshes.c', 'nodes.c', 'number.c', 'objects.c', 'read.c',
  'record.c', 'settings.c', 'shapes.c', 'skins.c', 'smoothing.c', 'takes.c', 'tangents.c',
  'textures.c', 'transforms.c', 'triangulate.c')
tools_deps += dependency('zlib')
