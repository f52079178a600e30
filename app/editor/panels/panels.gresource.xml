<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dejeweled/panels">
    <file>panels.css</file>
  </gresource>
</gresources>
