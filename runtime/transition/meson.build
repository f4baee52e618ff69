runtime_sources += files('transition.c')
