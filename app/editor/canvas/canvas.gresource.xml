<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dejeweled/Editor/canvas">
    <file>canvas.css</file>
    <file>controls.ui</file>
    <file>prompt.ui</file>
  </gresource>
</gresources>
