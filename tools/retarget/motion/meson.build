tools_sources += files('feet.c', 'foot_size.c', 'footwork.c', 'frames.c', 'hands.c', 'measure.c',
  'performer.c', 'smooth.c', 'tracks.c', 'twists.c', 'two_bone.c')
