runtime_sources += files('error.c', 'memory.c', 'options.c')
