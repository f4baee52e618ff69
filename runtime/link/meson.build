runtime_sources += files('dual_bounds.c', 'link.c', 'slot_map.c')
