tools_sources += files('blend_space.c', 'cells.c', 'feet.c', 'motion.c')
