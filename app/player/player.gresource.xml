<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dejeweled/Editor/player">
    <file>build-view.ui</file>
    <file>player.css</file>
  </gresource>
</gresources>
