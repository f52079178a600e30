<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dejeweled/Editor/player">
    <file>player.css</file>
  </gresource>
</gresources>
