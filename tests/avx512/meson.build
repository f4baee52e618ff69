# Few machines have AVX-512, so its kernel is also compiled for AVX2, through SIMDe.
if get_option('tools') and 'avx512' in instruction_sets and cc.get_argument_syntax() == 'gcc'
  if cc.has_header('simde/x86/avx512.h')
    # Its speed does not matter, and inlining all of SIMDe would take minutes.
    emulated = static_library('avx512-emulated', 'emulated.c',
      c_args: kernel_flags['avx2'] + ['-DMW_NO_FORCED_INLINE', '-Wno-psabi'],
      include_directories: [root_include, public_include],
      override_options: ['optimization=1'])
    test('test_avx512',
      executable('test_avx512', 'test_avx512.c', c_args: test_args,
        include_directories: root_include, link_with: [emulated, librig],
        dependencies: [tools_dep, cmocka_dep]),
      suite: 'runtime', timeout: 600)
  else
    message('test_avx512 is skipped, since SIMDe is missing')
  endif
endif
