runtime_sources += files('group.c', 'pool.c', 'runner.c', 'shared_queue.c', 'sleep_gate.c')
