foreach topic : ['arguments', 'contents', 'curves', 'damage', 'kernels', 'link', 'link_scaled',
    'open', 'output', 'playback_arguments', 'pose', 'rounding']
  tools_tests += {
    'name': 'test_runtime_' + topic,
    'sources': files('test_' + topic + '.c'),
    'suite': 'runtime',
  }
endforeach
# Without the baker, so that the build for NEON has it.
runtime_tests += {'name': 'test_runtime_bounds_kernel', 'sources': files('test_bounds_kernel.c'),
  'suite': 'runtime'}
tools_tests += {'name': 'test_runtime_exhaustion', 'sources': files('test_exhaustion.c'),
  'suite': 'threads'}
tools_tests += {'name': 'test_runtime_crowd_limits', 'suite': 'runtime',
  'sources': files('test_crowd_limits.c'),
  'helpers': ['crowd/fixture.c']}

# These are the names that glibc gives its functions.
if cc.get_define('__GLIBC__', prefix: '#include <stdio.h>') != ''
  wraps = []
  foreach name : ['open64', 'close', 'fstat64', 'mmap64', 'read', 'malloc', 'pthread_create',
      'pthread_join', 'ZSTD_createDCtx', 'ZSTD_freeDCtx']
    wraps += '-Wl,--wrap=' + name
  endforeach
  test('test_runtime_system_calls',
    executable('test_runtime_system_calls', 'test_system_calls.c', link_args: wraps,
      c_args: test_args + (zstd_dep.found() ? ['-DTEST_ZSTD'] : []),
      include_directories: root_include, dependencies: [marrow_dep, cmocka_dep]),
    suite: 'threads')
endif
