<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dejeweled/Editor/live">
    <file>live.css</file>
  </gresource>
</gresources>
