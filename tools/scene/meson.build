tools_sources += files('between.c', 'check.c', 'evaluate.c', 'image.c', 'math.c', 'names.c',
  'shear.c', 'space.c', 'subdivide.c', 'surface.c')
tools_sources += files('binding/bind.c', 'binding/fit.c', 'binding/match.c', 'binding/reparent.c')
tools_sources += files('lod/groups.c')
tools_sources += files('tidy/maps.c', 'tidy/shapes.c', 'tidy/tidy.c', 'tidy/turns.c',
  'tidy/wedges.c')
tools_sources += files('springs.c')
