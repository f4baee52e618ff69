tools_sources += files('between.c', 'bind.c', 'check.c', 'evaluate.c', 'fit.c', 'match.c',
  'math.c', 'names.c', 'reparent.c', 'shapes.c', 'shear.c', 'space.c', 'surface.c', 'tidy.c')
