runtime_sources += files('blend.c', 'dual_quaternion.c', 'hierarchy.c', 'layer.c', 'mix_checks.c',
  'pose.c', 'sample.c')
runtime_sources += files('frame.c', 'from_model.c', 'model_layer.c')
