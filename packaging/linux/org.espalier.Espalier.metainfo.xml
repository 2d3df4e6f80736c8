<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.espalier.Espalier</id>
  <name>Espalier</name>
  <summary>Version control for training</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Espalier trains neural networks, plots them live, saves checkpoints, and resumes or forks from any of them,
      bit for bit. A run's history is a tree, and no curve in it doubles back.
    </p>
    <p>
      It has trainers for reinforcement and supervised learning, and manages your own Python scripts too.
    </p>
  </description>
  <launchable type="desktop-id">espalier.desktop</launchable>
  <provides>
    <binary>espalier</binary>
    <binary>espalier-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
