if cc.get_argument_syntax() != 'gcc'
  subdir_done()
endif

check_headers = find_program('run')
test('headers_compile_as_c99', check_headers,
  args: cc.cmd_array() + ['-x', 'c', '-std=c99', '-Wstrict-prototypes'], suite: 'headers')

cpp = find_program('c++', required: false)
if cpp.found()
  test('headers_compile_as_cpp', check_headers,
    args: [cpp.full_path(), '-x', 'c++', '-std=c++11'], suite: 'headers')
endif

if host_machine.cpu_family() == 'x86_64' and not meson.is_cross_build()
  test('task_group_is_aligned_on_32_bit_x86', find_program('env'), suite: 'headers',
    args: cc.cmd_array() + ['-m32', '-ffreestanding', '-fsyntax-only', files('alignment.c'),
      '-I' + meson.project_source_root() / 'runtime/include'])
endif
