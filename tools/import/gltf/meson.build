tools_sources += files('accessors.c', 'clips.c', 'container.c', 'deformers.c', 'materials.c',
  'meshes.c', 'nodes.c', 'read.c')
