src_include = include_directories('.')

subdir('math')
subdir('io')
