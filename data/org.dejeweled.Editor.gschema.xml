<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.dejeweled.Editor" path="/org/dejeweled/Editor/">
    <key name="window-width" type="i">
      <default>1440</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>860</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="show-live" type="b">
      <default>true</default>
      <summary>Whether the live pane is shown</summary>
    </key>
    <key name="show-panel" type="b">
      <default>true</default>
      <summary>Whether the side panel is shown</summary>
    </key>
    <key name="show-grid" type="b">
      <default>true</default>
      <summary>Whether the canvas shows its grid</summary>
    </key>
    <key name="snap-to-grid" type="b">
      <default>true</default>
      <summary>Whether the canvas snaps to its grid</summary>
    </key>
    <key name="show-minimap" type="b">
      <default>true</default>
      <summary>Whether the canvas shows its minimap</summary>
    </key>
    <key name="loads" type="b">
      <default>false</default>
      <summary>Whether a run colours parts by their load</summary>
    </key>
    <key name="muted" type="b">
      <default>false</default>
      <summary>Whether the player, the play-test and the live pane are silent</summary>
    </key>
    <key name="paths" type="b">
      <default>true</default>
      <summary>Whether the canvas shows paths and the last run</summary>
    </key>
    <key name="canvas-share" type="d">
      <range min="0" max="1"/>
      <default>0.5</default>
      <summary>The canvas’s share of the width that it divides with the live pane</summary>
    </key>
    <key name="panel-width" type="i">
      <range min="0" max="4000"/>
      <default>296</default>
      <summary>Width of the side panel</summary>
    </key>
    <key name="folded-kits" type="as">
      <default>[]</default>
      <summary>The palette’s headings whose tools are folded away, untranslated</summary>
    </key>
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>Paths of the files last opened or saved, newest first</summary>
    </key>
    <key name="export-format" type="s">
      <default>''</default>
      <summary>Name of the format last exported</summary>
    </key>
    <key name="autosave-interval" type="d">
      <range min="0.1" max="3600"/>
      <default>2</default>
      <summary>The longest time, in seconds, from an edit to its recovery copy</summary>
    </key>
    <key name="switched-off-plugins" type="as">
      <default>[]</default>
      <summary>Names of the modules that are not loaded</summary>
    </key>
  </schema>
</schemalist>
