runtime_sources += files('advance.c', 'arena.c', 'crowd.c', 'detail.c', 'dispatch.c', 'edit.c',
  'instance.c', 'launch.c', 'line.c', 'look.c', 'moment.c', 'pacing.c', 'store.c', 'update.c', 'work.c')
