<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/bayescope/Bayescope/import">
    <file>check-row.ui</file>
    <file>column-item.ui</file>
    <file>table-dialog.ui</file>
  </gresource>
</gresources>
