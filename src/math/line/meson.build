math_sources += files()
