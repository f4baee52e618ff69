runtime_sources += files('events.c', 'root_motion.c', 'time_span.c')
