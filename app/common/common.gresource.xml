<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dejeweled/common">
    <file>widgets.css</file>
  </gresource>
</gresources>
