<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.Refpaint</id>
  <extends>org.gimp.GIMP</extends>
  <name>Refpaint</name>
  <summary>Fill a selection with what another shot of the scene shows there</summary>
  <description>
    <p>
      Select a passer-by, a car or a tear, and choose another shot of the same place. Refpaint aligns it, matches its
      light, and adds a layer that shows what was really there. It works offline and at full resolution.
    </p>
  </description>
  <developer id="org.gimp.plugin.refpaint">
    <name>The Refpaint authors</name>
  </developer>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later AND CC-BY-SA-4.0</project_license>
  <provides>
    <binary>refpaint</binary>
  </provides>
</component>
