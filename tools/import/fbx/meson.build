tools_sources += files('syntax/ascii.c', 'syntax/binary.c', 'syntax/number.c', 'syntax/record.c')
tools_deps += dependency('zlib', version: '>= 1.2.11')

tools_sources += files('document/limits.c', 'document/objects.c', 'document/transforms.c')

tools_sources += files('materials/losses.c', 'materials/materials.c', 'materials/models.c',
  'materials/nodes.c', 'materials/placement.c', 'materials/settings.c', 'materials/textures.c')

tools_sources += files('mesh/assignments.c', 'mesh/elements.c', 'mesh/meshes.c', 'mesh/shading.c',
  'mesh/shapes.c', 'mesh/skins.c', 'mesh/smoothing.c', 'mesh/triangulate.c')

tools_sources += files('animation/clips.c', 'animation/curve.c', 'animation/ignored_keys.c',
  'animation/keys.c', 'animation/layers.c', 'animation/takes.c', 'animation/tangents.c',
  'animation/tracks.c', 'animation/user_properties.c')

tools_sources += files('ignored.c', 'nodes.c', 'read.c', 'settings.c')
