io_sources += files(
  'csv.c',
  'decode.c',
  'extract.c',
  'header.c',
  'labels.c',
  'lines.c',
  'open.c',
  'sample.c',
  'scanner.c',
  'skipped.c',
  'table.c',
  'walk.c',
)
