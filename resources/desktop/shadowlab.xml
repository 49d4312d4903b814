<?xml version="1.0" encoding="UTF-8"?>
<!-- The types in shadowlab.desktop that shared-mime-info does not know. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-shadowlab-scene+json">
    <comment>ShadowLab scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="shadowlab"/>
    <!-- Claiming *.json, even with a test of the contents, makes some desktops take every JSON file for a scene. -->
    <glob pattern="*.shadowlab.json"/>
  </mime-type>
  <mime-type type="model/vnd.collada+xml">
    <comment>Collada 3D model</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.dae"/>
  </mime-type>
  <mime-type type="model/x-fbx">
    <comment>FBX 3D model</comment>
    <glob pattern="*.fbx"/>
  </mime-type>
  <mime-type type="model/x-ply">
    <comment>PLY 3D model</comment>
    <glob pattern="*.ply"/>
  </mime-type>
  <mime-type type="model/x-racer-dof">
    <comment>Racer 3D model</comment>
    <magic>
      <match type="string" value="DOF1" offset="0"/>
    </magic>
    <glob pattern="*.dof"/>
  </mime-type>
</mime-info>
