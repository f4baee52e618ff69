runtime_tests += [
  {'name': 'pool_tasks', 'sources': files('test_tasks.c'), 'suite': 'threads'},
  {'name': 'pool_priorities', 'sources': files('test_priorities.c'), 'suite': 'threads'},
  {'name': 'pool_lifetime', 'sources': files('test_lifetime.c'), 'suite': 'threads'},
  {'name': 'platform', 'sources': files('test_platform.c'), 'suite': 'unit'},
]
if host_machine.system() == 'linux'
  runtime_tests += {'name': 'cpu_quota', 'sources': files('test_quota.c'), 'suite': 'unit'}
elif host_machine.system() == 'windows'
  runtime_tests += {'name': 'cpu_groups', 'sources': files('test_groups_win32.c'), 'suite': 'unit'}
endif
