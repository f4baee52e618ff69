tools_sources += files('between.c', 'check.c', 'evaluate.c', 'image.c', 'maps.c', 'math.c',
  'names.c', 'shapes.c', 'shear.c', 'space.c', 'subdivide.c', 'surface.c', 'tidy.c', 'turns.c',
  'wedges.c')
tools_sources += files('binding/bind.c', 'binding/fit.c', 'binding/match.c', 'binding/reparent.c')
tools_sources += files('lod/groups.c')
