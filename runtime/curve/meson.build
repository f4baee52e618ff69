runtime_sources += files('curve.c')
