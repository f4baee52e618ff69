subdir('body')
