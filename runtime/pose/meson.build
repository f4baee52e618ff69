runtime_sources += files('blend.c', 'dual_quaternion.c', 'hierarchy.c', 'layer.c', 'mix_checks.c',
  'pose.c', 'sample.c')
