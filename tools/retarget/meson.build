subdir('body')
subdir('avatar')
subdir('motion')
tools_sources += files('judge.c', 'mirror.c', 'retarget.c', 'symmetry.c')
