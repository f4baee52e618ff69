runtime_sources += files('link.c', 'slot_map.c')
