<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en_US">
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
</TS>
