# Each folder adds its documents, as FOLDER/NAME, in the gallery's order.
examples = []
subdir('decision')
subdir('data')
subdir('plane')
subdir('estimation')
subdir('regression')
subdir('lessons')

example_files = []
example_names = []
foreach example : examples
  example_files += '<file alias="@0@.bayes">@1@.bayes</file>'.format(fs.name(example), example)
  example_names += '"@0@"'.format(fs.name(example))
endforeach

example_resources = gnome.compile_resources('example-resources',
  configure_file(input: 'examples.gresource.xml.in', output: '@BASENAME@', configuration: {'FILES': ''.join(example_files)}),
  c_name: 'bs_examples',
  source_dir: meson.current_source_dir(),
)
