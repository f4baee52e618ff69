tools_sources += files('additive.c', 'clip_files.c', 'clips.c', 'deformers.c', 'document.c', 'events.c', 'fields.c',
  'heading.c', 'joints.c', 'lods.c', 'meshes.c', 'playback.c', 'prepare.c', 'read.c', 'read_retargeting.c',
  'mirror.c', 'retargeting.c', 'root_motion.c', 'space.c', 'springs.c', 'textures.c', 'timeline.c')
