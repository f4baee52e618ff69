runtime_sources += files('arena.c', 'crowd.c', 'detail.c', 'dispatch.c', 'instance.c', 'launch.c',
  'line.c', 'moment.c', 'pacing.c', 'store.c', 'update.c', 'work.c')
