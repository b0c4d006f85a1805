io_sources += files(
  'csv.c',
  'decode.c',
  'extract.c',
  'header.c',
  'labels.c',
  'open.c',
  'sample.c',
  'scanner.c',
  'table.c',
  'walk.c',
)
