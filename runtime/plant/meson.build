runtime_sources += files('ground.c', 'plant.c')
