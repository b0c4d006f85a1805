<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/bayescope/Bayescope">
    <file>export-dialog.ui</file>
    <file>gallery.ui</file>
    <file>manual.ui</file>
    <file>page.ui</file>
    <file>presenter-bar.ui</file>
    <file>probe-bar.ui</file>
    <file>step-strip.ui</file>
    <file>style.css</file>
    <file>window.css</file>
    <file>window.ui</file>
  </gresource>
</gresources>
