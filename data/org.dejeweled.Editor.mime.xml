<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-dejeweled-level+xml">
    <comment>Dejeweled level</comment>
    <comment xml:lang="de">Dejeweled-Level</comment>
    <sub-class-of type="application/xml"/>
    <icon name="org.dejeweled.Editor"/>
    <glob pattern="*.djlevel"/>
  </mime-type>
  <mime-type type="application/x-dejeweled-project+xml">
    <comment>Dejeweled project</comment>
    <comment xml:lang="de">Dejeweled-Projekt</comment>
    <sub-class-of type="application/xml"/>
    <icon name="org.dejeweled.Editor"/>
    <glob pattern="*.djproject"/>
  </mime-type>
  <mime-type type="application/x-dejeweled-pack+zip">
    <comment>Dejeweled level pack</comment>
    <comment xml:lang="de">Dejeweled-Levelpaket</comment>
    <sub-class-of type="application/zip"/>
    <icon name="org.dejeweled.Editor"/>
    <glob pattern="*.djpack"/>
  </mime-type>
  <mime-type type="application/x-dejeweled-game">
    <comment>Dejeweled game</comment>
    <comment xml:lang="de">Dejeweled-Spiel</comment>
    <icon name="org.dejeweled.Editor"/>
    <glob pattern="*.djgame"/>
  </mime-type>
  <mime-type type="application/x-xspringies">
    <comment>XSpringies model</comment>
    <comment xml:lang="de">XSpringies-Modell</comment>
    <icon name="org.dejeweled.Editor"/>
    <glob pattern="*.xsp"/>
    <glob pattern="*.xsp.gz"/>
  </mime-type>
</mime-info>
