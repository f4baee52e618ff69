# The instruction sets of this family of processors, and the flags that each is compiled with. Only
# the kernels get those flags, so the library loads on any processor and picks a set at run time.
kernel_flags = {'scalar': []}
if host_machine.cpu_family() == 'x86_64'
  kernel_flags += {'sse2': [], 'avx2': cc.get_id() == 'msvc' ? ['/arch:AVX2'] : ['-mavx2', '-mfma']}
  kernel_flags += {
    'avx512': cc.get_id() == 'msvc' ? ['/arch:AVX512'] : ['-mavx2', '-mfma', '-mavx512f']}
elif host_machine.cpu_family() == 'aarch64'
  kernel_flags += {'neon': []}
elif host_machine.system() == 'emscripten'
  kernel_flags += {'sse2': ['-msimd128', '-msse2']}
endif

instruction_sets = get_option('instruction_sets')
choices = 'auto alone, or any of ' + ','.join(kernel_flags.keys())
if instruction_sets == ['auto']
  instruction_sets = kernel_flags.keys()
elif instruction_sets == [] or 'auto' in instruction_sets
  error('instruction_sets must be ' + choices)
endif
foreach isa : instruction_sets
  if isa not in kernel_flags
    error('instruction_sets has @0@, which @1@ processors cannot run; choose @2@'.format(
      isa, host_machine.cpu_family(), choices))
  endif
endforeach
if 'avx512' in instruction_sets and 'avx2' not in instruction_sets
  error('avx512 leaves poses and some skinning to avx2; add avx2 to instruction_sets')
endif
if get_option('tools') and 'scalar' not in instruction_sets and 'sse2' not in instruction_sets
  error('the baker measures with sse2 or scalar, so that every machine bakes the same bytes; '
    + 'add scalar to instruction_sets, or set -Dtools=false')
endif

kernel_libraries = []
dispatch_args = []
foreach isa, flags : kernel_flags
  if isa in instruction_sets
    dispatch_args += '-DMW_KERNELS_' + isa.to_upper()
    kernel_libraries += static_library('kernels-' + isa,
      isa == 'avx512' ? [] : 'pose/pose_@0@.c'.format(isa), 'skin/skin_@0@.c'.format(isa),
      c_args: runtime_args + flags,
      include_directories: [root_include, public_include],
      gnu_symbol_visibility: 'hidden',
      # Their loops over rows and components are meant to be unrolled.
      override_options: get_option('optimization') == '2' ? ['optimization=3'] : [])
  endif
endforeach
kernel_libraries += static_library('kernels-dispatch', 'dispatch.c',
  c_args: runtime_args + dispatch_args,
  include_directories: [root_include, public_include],
  gnu_symbol_visibility: 'hidden')
