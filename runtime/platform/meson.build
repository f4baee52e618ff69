runtime_sources += files('cpu.c', 'file.c')
if host_machine.system() == 'windows'
  runtime_sources += files('cpu_win32.c', 'file_win32.c', 'pages_win32.c', 'thread_win32.c')
else
  runtime_sources += files('cpu_posix.c', 'file_posix.c', 'pages_posix.c', 'thread_posix.c')
endif
if host_machine.system() in ['linux', 'android']
  runtime_sources += files('cpu_quota.c')
endif
