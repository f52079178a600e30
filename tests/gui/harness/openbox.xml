<?xml version="1.0" encoding="UTF-8"?>
<!-- A window manager that gives new windows the focus, and takes no key or click for itself. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <desktops><number>1</number></desktops>
  <keyboard><keybind key="W-C-A-S-F12"><action name="Reconfigure"/></keybind></keyboard>
  <mouse>
    <context name="Desktop">
      <mousebind button="Left" action="Press"><action name="Focus"/></mousebind>
    </context>
  </mouse>
  <applications>
    <application class="*"><decor>no</decor><focus>yes</focus></application>
  </applications>
</openbox_config>
