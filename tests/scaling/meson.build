if get_option('tools') and host_machine.system() != 'windows'
  executable('bench_import', 'import.c', c_args: strict_warnings, dependencies: tools_dep)
  executable('bench_link', 'link.c', c_args: strict_warnings, dependencies: tools_dep)
endif
