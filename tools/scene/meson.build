tools_sources += files('between.c', 'bind.c', 'check.c', 'evaluate.c', 'fit.c', 'match.c', 'math.c', 'names.c',
  'shapes.c', 'space.c', 'surface.c', 'tidy.c')
