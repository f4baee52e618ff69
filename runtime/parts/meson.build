runtime_sources += files('attach.c', 'bindings.c', 'clips.c', 'joints.c', 'lods.c', 'springs.c',
  'vertices.c')
