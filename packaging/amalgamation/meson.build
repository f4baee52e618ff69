# The runtime as two files. They hold cglm and xxHash, whose headers must be found as files.
embedded_args = []
foreach name, header : {'cglm': 'cglm/common.h', 'libxxhash': 'xxhash.h'}
  folder = dependency(name).get_variable(pkgconfig: 'includedir', default_value: '')
  if import('fs').is_file(folder / header)
    embedded_args += '--include=' + folder
  else
    message('marrow.c is not made, since pkg-config gives no includedir for ' + name)
    subdir_done()
  endif
endforeach

custom_target(input: runtime_sources, output: ['marrow.c', 'marrow.h'], depfile: 'marrow.d',
  command: [find_program('python3'), '-B', files('amalgamate.py'), embedded_args,
    '--output=@OUTDIR@', '@INPUT@'],
  depend_files: files('c_names.py', 'prologue.c.in'),
  install: true, install_dir: get_option('datadir') / 'marrow/amalgamation', install_tag: 'devel')
