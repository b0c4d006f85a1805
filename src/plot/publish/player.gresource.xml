<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/bayescope/Bayescope">
    <file>player.html</file>
  </gresource>
</gresources>
