<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/bayescope/Bayescope/icons">
    <file alias="scalable/apps/org.bayescope.Bayescope.svg">org.bayescope.Bayescope.svg</file>
    <file alias="scalable/apps/org.bayescope.Bayescope-symbolic.svg">org.bayescope.Bayescope-symbolic.svg</file>
  </gresource>
</gresources>
