runtime_sources += files('dual_bounds.c', 'link.c', 'scaled.c', 'slot_map.c')
