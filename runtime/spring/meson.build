runtime_sources += files('simulate.c', 'spring.c')
