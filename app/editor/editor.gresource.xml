<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dejeweled/Editor">
    <file>command-palette.ui</file>
    <file>job-dialog.ui</file>
    <file>materials/starters.djlevel</file>
    <file>shortcuts-window.ui</file>
    <file>start-page.ui</file>
    <file>style.css</file>
    <file>tab.ui</file>
    <file>window.ui</file>
    <file>workspace.ui</file>
    <file alias="icons/scalable/apps/org.dejeweled.Editor.svg">icons/org.dejeweled.Editor.svg</file>
  </gresource>
</gresources>
