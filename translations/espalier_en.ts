<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en_US">
<context>
    <name>Colouring</name>
    <message numerus="yes">
        <source>%n groups</source>
        <translation>
            <numerusform>%n group</numerusform>
            <numerusform>%n groups</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Timeline</name>
    <message numerus="yes">
        <source>%n checkpoints from %1 to %2. Click to zoom in.</source>
        <translation>
            <numerusform>%n checkpoint from %1 to %2. Click to zoom in.</numerusform>
            <numerusform>%n checkpoints from %1 to %2. Click to zoom in.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>espalier::Banner</name>
    <message numerus="yes">
        <source>and %n more lines</source>
        <translation>
            <numerusform>and %n more line</numerusform>
            <numerusform>and %n more lines</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>espalier::Exporter</name>
    <message numerus="yes">
        <source>Export %n runs</source>
        <translation>
            <numerusform>Export %n run</numerusform>
            <numerusform>Export %n runs</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>espalier::Operations</name>
    <message numerus="yes">
        <source>Prune %n runs</source>
        <translation>
            <numerusform>Prune %n run</numerusform>
            <numerusform>Prune %n runs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>This deletes %n checkpoints, and frees %1.</source>
        <translation>
            <numerusform>This deletes %n checkpoint, and frees %1.</numerusform>
            <numerusform>This deletes %n checkpoints, and frees %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Deleted %n checkpoints, and freed %1.</source>
        <translation>
            <numerusform>Deleted %n checkpoint, and freed %1.</numerusform>
            <numerusform>Deleted %n checkpoints, and freed %1.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>espalier::RunTableModel</name>
    <message numerus="yes">
        <source>%1 · %n runs</source>
        <translation>
            <numerusform>%1 · %n run</numerusform>
            <numerusform>%1 · %n runs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 · sweep of %n</source>
        <translation>
            <numerusform>%1 · sweep of %n</numerusform>
            <numerusform>%1 · sweep of %n</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>espalier::StudyPage</name>
    <message numerus="yes">
        <source>%n runs</source>
        <translation>
            <numerusform>%n run</numerusform>
            <numerusform>%n runs</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>espalier::SweepLauncher</name>
    <message numerus="yes">
        <source>The grid has %n runs.</source>
        <translation>
            <numerusform>The grid has %n run.</numerusform>
            <numerusform>The grid has %n runs.</numerusform>
        </translation>
    </message>
</context>
</TS>
