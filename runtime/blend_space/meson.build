runtime_sources += files('leg.c', 'lookup.c', 'mix.c', 'sample.c')
