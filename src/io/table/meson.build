io_sources += files(
  'cell.c',
  'csv.c',
  'decode.c',
  'extract.c',
  'header.c',
  'labels.c',
  'number-list.c',
  'open.c',
  'sample.c',
  'scanner.c',
  'table.c',
  'walk.c',
)
