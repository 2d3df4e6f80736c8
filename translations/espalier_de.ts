<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de_DE">
<context>
    <name>Colouring</name>
    <message>
        <source>Order of the runs</source>
        <translation>Reihenfolge der Läufe</translation>
    </message>
    <message numerus="yes">
        <source>%n groups</source>
        <translation>
            <numerusform>%n Gruppe</numerusform>
            <numerusform>%n Gruppen</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Comparison</name>
    <message>
        <source>Best</source>
        <translation>Bester Wert</translation>
    </message>
    <message>
        <source>Last</source>
        <translation>Letzter Wert</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>Trained for</source>
        <translation>Trainingszeit</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Einstellungen</translation>
    </message>
    <message>
        <source>No setting differs</source>
        <translation>Keine Einstellung weicht ab</translation>
    </message>
    <message>
        <source>Settings that differ</source>
        <translation>Abweichende Einstellungen</translation>
    </message>
</context>
<context>
    <name>Dream</name>
    <message>
        <source>What happened</source>
        <translation>Was geschah</translation>
    </message>
    <message>
        <source>What the model sees</source>
        <translation>Was das Modell sieht</translation>
    </message>
    <message>
        <source>What it imagines, steps ahead: %1</source>
        <translation>Was es sich vorstellt, Schritte voraus: %1</translation>
    </message>
    <message>
        <source>expected reward %1</source>
        <translation>erwartete Belohnung %1</translation>
    </message>
    <message>
        <source>rings mark the real numbers</source>
        <translation>Ringe markieren die echten Zahlen</translation>
    </message>
</context>
<context>
    <name>Engine</name>
    <message>
        <source> Did you mean &apos;%1&apos;?</source>
        <translation> Meinten Sie „%1“?</translation>
    </message>
    <message>
        <source> from %1 to %2</source>
        <translation> von %1 bis %2</translation>
    </message>
    <message>
        <source> of at least %1</source>
        <translation> ab %1</translation>
    </message>
    <message>
        <source> with the source that came with it</source>
        <translation> mit dem mitgelieferten Quelltext</translation>
    </message>
    <message>
        <source>%1 %2 → %3</source>
        <translation>%1 %2 → %3</translation>
    </message>
    <message>
        <source>%1 %2%</source>
        <translation>%1 %2 %</translation>
    </message>
    <message>
        <source>%1 &apos;%2&apos; has no sound checkpoint. Restore the files from a backup, or start a new run.</source>
        <translation>%1 „%2“ hat keinen intakten Checkpoint. Stellen Sie die Dateien aus einer Sicherung wieder her, oder starten Sie einen neuen Lauf.</translation>
    </message>
    <message>
        <source>%1 Free some space, then try again.</source>
        <translation>%1 Geben Sie Speicherplatz frei und versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>%1 Set data.image_size to scale the pictures down.</source>
        <translation>%1 Setzen Sie data.image_size, um die Bilder zu verkleinern.</translation>
    </message>
    <message>
        <source>%1 The nearest is %2@%3.</source>
        <translation>%1 Am nächsten liegt %2@%3.</translation>
    </message>
    <message>
        <source>%1 The nearest saved checkpoint is %2@%3.</source>
        <translation>%1 Der nächstgelegene gespeicherte Checkpoint ist %2@%3.</translation>
    </message>
    <message>
        <source>%1 Using the newest sound checkpoint instead, at step %2.</source>
        <translation>%1 Stattdessen wird der neueste intakte Checkpoint verwendet, bei Schritt %2.</translation>
    </message>
    <message>
        <source>%1 affects training, so it can change only in a fork or at a resume.</source>
        <translation>%1 beeinflusst das Training und lässt sich daher nur in einem Fork oder beim Fortsetzen ändern.</translation>
    </message>
    <message>
        <source>%1 against %2</source>
        <translation>%1 gegen %2</translation>
    </message>
    <message>
        <source>%1 already exists. Choose another name, or replace it with --force.</source>
        <translation>%1 existiert bereits. Wählen Sie einen anderen Namen, oder ersetzen Sie es mit --force.</translation>
    </message>
    <message>
        <source>%1 already holds TensorBoard events, which would be joined with these. Choose another folder.</source>
        <translation>%1 enthält bereits TensorBoard-Ereignisse, die mit diesen vermischt würden. Wählen Sie einen anderen Ordner.</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 und %2 weitere</translation>
    </message>
    <message>
        <source>%1 at commit %2</source>
        <translation>%1 bei Commit %2</translation>
    </message>
    <message>
        <source>%1 at commit %2 with changes</source>
        <translation>%1 bei Commit %2 mit Änderungen</translation>
    </message>
    <message>
        <source>%1 at step %2</source>
        <translation>%1 bei Schritt %2</translation>
    </message>
    <message>
        <source>%1 belongs to another program. Choose another folder as the workspace.</source>
        <translation>%1 gehört zu einem anderen Programm. Wählen Sie einen anderen Ordner als Arbeitsbereich.</translation>
    </message>
    <message>
        <source>%1 cannot be locked: %2. Keep the workspace on a local disk.</source>
        <translation>%1 kann nicht gesperrt werden: %2. Legen Sie den Arbeitsbereich auf einen lokalen Datenträger.</translation>
    </message>
    <message>
        <source>%1 cannot be opened. It is cut short or damaged, or another program is writing it.</source>
        <translation>%1 kann nicht geöffnet werden. Die Datei ist abgeschnitten oder beschädigt, oder ein anderes Programm schreibt sie gerade.</translation>
    </message>
    <message>
        <source>%1 cannot be read as a picture: %2. Replace or remove it.</source>
        <translation>%1 kann nicht als Bild gelesen werden: %2. Ersetzen oder entfernen Sie die Datei.</translation>
    </message>
    <message>
        <source>%1 cannot be read: %2.</source>
        <translation>%1 kann nicht gelesen werden: %2.</translation>
    </message>
    <message>
        <source>%1 cannot be written: %2.</source>
        <translation>%1 kann nicht geschrieben werden: %2.</translation>
    </message>
    <message>
        <source>%1 cannot change from %2 to %3: it sets the shape of the network or of other saved state, so the checkpoint would not fit. Start a new run for that.</source>
        <translation>%1 lässt sich nicht von %2 auf %3 ändern: Es bestimmt die Form des Netzes oder eines anderen gespeicherten Zustands, sodass der Checkpoint nicht passen würde. Starten Sie dafür einen neuen Lauf.</translation>
    </message>
    <message>
        <source>%1 cannot change in a fork, so pbt cannot vary it. Use halving, random or grid.</source>
        <translation>%1 lässt sich in einem Fork nicht ändern, daher kann pbt es nicht variieren. Verwenden Sie halving, random oder grid.</translation>
    </message>
    <message>
        <source>%1 categories</source>
        <translation>Kategorien: %1</translation>
    </message>
    <message>
        <source>%1 days</source>
        <translation>%1 Tg.</translation>
    </message>
    <message>
        <source>%1 does not exist.</source>
        <translation>%1 existiert nicht.</translation>
    </message>
    <message>
        <source>%1 does not exist. On Debian, get Fashion-MNIST with: sudo apt-get install dataset-fashion-mnist. Elsewhere, set data.path to a folder with its four files.</source>
        <translation>%1 existiert nicht. Unter Debian erhalten Sie Fashion-MNIST mit: sudo apt-get install dataset-fashion-mnist. Setzen Sie andernfalls data.path auf einen Ordner mit den vier Dateien.</translation>
    </message>
    <message>
        <source>%1 does not hold exactly one set of training pictures. Choose one of its files: %2.</source>
        <translation>%1 enthält nicht genau einen Satz Trainingsbilder. Wählen Sie eine der Dateien darin: %2.</translation>
    </message>
    <message>
        <source>%1 does not hold pictures: its shape is %2. Choose the images file, or its folder.</source>
        <translation>%1 enthält keine Bilder: Die Form ist %2. Wählen Sie die Datei mit den Bildern oder ihren Ordner.</translation>
    </message>
    <message>
        <source>%1 ends in the middle of a record, which is left out.</source>
        <translation>%1 endet mitten in einem Eintrag; dieser wird ausgelassen.</translation>
    </message>
    <message>
        <source>%1 exited with status %2.</source>
        <translation>%1 endete mit dem Status %2.</translation>
    </message>
    <message>
        <source>%1 failed its test: %2 espalier-cli devices --check tells more.</source>
        <translation>%1 hat den Test nicht bestanden: %2 Mehr dazu zeigt espalier-cli devices --check.</translation>
    </message>
    <message>
        <source>%1 goes on from %2 on another course, and is %3 at step %4.</source>
        <translation>%1 verläuft ab %2 anders und beträgt %3 bei Schritt %4.</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 h</translation>
    </message>
    <message>
        <source>%1 has %2 after its last tensor.</source>
        <translation>%1 enthält nach dem letzten Tensor noch %2.</translation>
    </message>
    <message>
        <source>%1 has %2 classes, and the limit is %3.</source>
        <translation>%1 hat %2 Klassen; die Grenze liegt bei %3.</translation>
    </message>
    <message>
        <source>%1 has %2 columns, and the limit is %3.</source>
        <translation>%1 hat %2 Spalten; die Grenze liegt bei %3.</translation>
    </message>
    <message>
        <source>%1 has %2 × %3 pixels, and %4 has %5 × %6. Set data.image_size to scale all to one size.</source>
        <translation>%1 hat %2 × %3 Pixel, %4 aber %5 × %6. Setzen Sie data.image_size, um alle auf eine Größe zu skalieren.</translation>
    </message>
    <message>
        <source>%1 has %2 × %3 pixels, and the limit is %4 in all.</source>
        <translation>%1 hat %2 × %3 Pixel; die Grenze liegt bei insgesamt %4.</translation>
    </message>
    <message>
        <source>%1 has changed</source>
        <translation>%1 wurde geändert</translation>
    </message>
    <message>
        <source>%1 has more than %2 dimensions.</source>
        <translation>%1 hat mehr als %2 Dimensionen.</translation>
    </message>
    <message>
        <source>%1 has more than %2 pictures, which is the limit.</source>
        <translation>%1 überschreitet die Grenze von %2 Bildern.</translation>
    </message>
    <message>
        <source>%1 has more than %2 rows, which is the limit.</source>
        <translation>%1 überschreitet die Grenze von %2 Zeilen.</translation>
    </message>
    <message>
        <source>%1 has more than %2 steps, which is the limit.</source>
        <translation>%1 überschreitet die Grenze von %2 Schritten.</translation>
    </message>
    <message>
        <source>%1 has neither Minari&apos;s episodes nor D4RL&apos;s &apos;observations&apos;. It holds: [%2].</source>
        <translation>%1 enthält weder Episoden von Minari noch „observations“ von D4RL. Der Inhalt ist: [%2].</translation>
    </message>
    <message>
        <source>%1 has no &apos;%2&apos;.</source>
        <translation>In %1 fehlt „%2“.</translation>
    </message>
    <message>
        <source>%1 has no column &apos;%2&apos;.%3 Its header, in row %4, names these: %5.</source>
        <translation>%1 hat keine Spalte „%2“.%3 Die Kopfzeile (Zeile %4) nennt diese: %5.</translation>
    </message>
    <message>
        <source>%1 has no column to learn from: all but the target are empty, identifiers, or in data.ignore.</source>
        <translation>%1 hat keine Spalte, aus der sich lernen ließe: Alle außer dem Ziel sind leer, sind Kennungen oder stehen in data.ignore.</translation>
    </message>
    <message>
        <source>%1 has no data/main_data.hdf5. Choose one Minari data set&apos;s folder, or a D4RL file.</source>
        <translation>In %1 fehlt data/main_data.hdf5. Wählen Sie den Ordner eines einzelnen Minari-Datensatzes oder eine D4RL-Datei.</translation>
    </message>
    <message>
        <source>%1 has no labels beside it. Their file is named alike, as train-labels-idx1-ubyte is for train-images-idx3-ubyte.</source>
        <translation>Neben %1 liegen keine Labels. Deren Datei heißt ähnlich, etwa train-labels-idx1-ubyte zu train-images-idx3-ubyte.</translation>
    </message>
    <message>
        <source>%1 has no rows below its header.</source>
        <translation>%1 hat unter der Kopfzeile keine Zeilen.</translation>
    </message>
    <message>
        <source>%1 has no values to try: it needs choices, or a min below its max.</source>
        <translation>Für %1 gibt es keine Werte zu probieren: Nötig ist eine Auswahl oder ein min unter dem max.</translation>
    </message>
    <message>
        <source>%1 has observations of %2 numbers and actions of %3, but %4 goes from %5. Set env.id to the data&apos;s environment.</source>
        <translation>%1 hat Beobachtungen der Länge %2 und Aktionen der Länge %3, für %4 gilt aber: %5. Setzen Sie env.id auf die Umgebung der Daten.</translation>
    </message>
    <message>
        <source>%1 has the shape %2, and the limits are %3 pictures of %4 pixels.</source>
        <translation>%1 hat die Form %2; die Grenze liegt bei %3 Bildern mit je %4 Pixeln.</translation>
    </message>
    <message>
        <source>%1 holds %2 pictures, but the labels in %3 have the shape %4.</source>
        <translation>Die Zahl der Bilder in %1 ist %2, aber die Labels in %3 haben die Form %4.</translation>
    </message>
    <message>
        <source>%1 holds a NaN or an infinity there.</source>
        <translation>%1 enthält dort NaN oder Unendlich.</translation>
    </message>
    <message>
        <source>%1 holds a zero byte.</source>
        <translation>%1 enthält ein Nullbyte.</translation>
    </message>
    <message>
        <source>%1 holds more than its header says. Copy or download it again.</source>
        <translation>%1 enthält mehr, als der Dateikopf angibt. Kopieren Sie die Datei erneut oder laden Sie sie erneut herunter.</translation>
    </message>
    <message>
        <source>%1 holds no complete step.</source>
        <translation>%1 enthält keinen vollständigen Schritt.</translation>
    </message>
    <message>
        <source>%1 holds no scalars and no pictures.</source>
        <translation>%1 enthält weder Skalare noch Bilder.</translation>
    </message>
    <message>
        <source>%1 holds pictures in classes, so data.task cannot be regression.</source>
        <translation>%1 enthält Bilder in Klassen, daher kann data.task nicht regression sein.</translation>
    </message>
    <message>
        <source>%1 in &apos;%2&apos;</source>
        <translation>%1 in „%2“</translation>
    </message>
    <message>
        <source>%1 is %2 there, but %3 with these settings. Give a pattern that leaves it out.</source>
        <translation>%1 ist dort %2, mit diesen Einstellungen aber %3. Geben Sie ein Muster an, das es auslässt.</translation>
    </message>
    <message>
        <source>%1 is %2, and the limit for a picture is %3.</source>
        <translation>%1 ist %2 groß; die Grenze für ein Bild liegt bei %3.</translation>
    </message>
    <message>
        <source>%1 is %2, and the limit for a table is %3.</source>
        <translation>%1 ist %2 groß; die Grenze für eine Tabelle liegt bei %3.</translation>
    </message>
    <message>
        <source>%1 is %2, which this data does not give. Use eval/loss.</source>
        <translation>%1 ist %2, was diese Daten nicht liefern. Verwenden Sie eval/loss.</translation>
    </message>
    <message>
        <source>%1 is %2. %3</source>
        <translation>%1 ist %2. %3</translation>
    </message>
    <message>
        <source>%1 is a bundle of format %2, from a newer version of Espalier. Update Espalier to import it.</source>
        <translation>%1 ist ein Bundle im Format %2, aus einer neueren Version von Espalier. Aktualisieren Sie Espalier, um es zu importieren.</translation>
    </message>
    <message>
        <source>%1 is a class that %2 does not have.%3</source>
        <translation>%1 ist eine Klasse, die in %2 fehlt.%3</translation>
    </message>
    <message>
        <source>%1 is a folder or a device. Name a file.</source>
        <translation>%1 ist ein Ordner oder ein Gerät. Geben Sie eine Datei an.</translation>
    </message>
    <message>
        <source>%1 is a spreadsheet&apos;s own file. Save the sheet as CSV, and choose that.</source>
        <translation>%1 hat das eigene Format einer Tabellenkalkulation. Speichern Sie das Blatt als CSV und wählen Sie diese Datei.</translation>
    </message>
    <message>
        <source>%1 is already here, as &apos;%2&apos;.</source>
        <translation>%1 ist bereits vorhanden, als „%2“.</translation>
    </message>
    <message>
        <source>%1 is compressed. Unpack it, and choose what it holds.</source>
        <translation>%1 ist komprimiert. Entpacken Sie die Datei und wählen Sie ihren Inhalt.</translation>
    </message>
    <message>
        <source>%1 is cut short</source>
        <translation>%1 ist abgeschnitten</translation>
    </message>
    <message>
        <source>%1 is cut short or damaged at its end. Copy or download it again.</source>
        <translation>%1 ist am Ende abgeschnitten oder beschädigt. Kopieren Sie die Datei erneut oder laden Sie sie erneut herunter.</translation>
    </message>
    <message>
        <source>%1 is cut short or damaged at row %2 of %3. Copy or download it again.</source>
        <translation>%1 ist bei Zeile %2 von %3 abgeschnitten oder beschädigt. Kopieren Sie die Datei erneut oder laden Sie sie erneut herunter.</translation>
    </message>
    <message>
        <source>%1 is cut short within &apos;%2&apos;. Copy or download it again.</source>
        <translation>%1 bricht innerhalb von „%2“ ab. Kopieren Sie die Datei erneut oder laden Sie sie erneut herunter.</translation>
    </message>
    <message>
        <source>%1 is cut short within its header.</source>
        <translation>%1 bricht im Dateikopf ab.</translation>
    </message>
    <message>
        <source>%1 is cut short within its header. Copy or download it again.</source>
        <translation>%1 bricht im Dateikopf ab. Kopieren Sie die Datei erneut oder laden Sie sie erneut herunter.</translation>
    </message>
    <message>
        <source>%1 is damaged: its header is not valid JSON.</source>
        <translation>%1 ist beschädigt: Der Dateikopf ist kein gültiges JSON.</translation>
    </message>
    <message>
        <source>%1 is empty.</source>
        <translation>%1 ist leer.</translation>
    </message>
    <message>
        <source>%1 is in Minari&apos;s arrow or parquet format, which cannot be read. Save it with data_format=&quot;hdf5&quot;.</source>
        <translation>%1 hat Minaris Format arrow oder parquet, das nicht gelesen werden kann. Speichern Sie die Daten mit data_format=&quot;hdf5&quot;.</translation>
    </message>
    <message>
        <source>%1 is in the space twice.</source>
        <translation>%1 steht zweimal im Suchraum.</translation>
    </message>
    <message>
        <source>%1 is larger than %2, so it is not a recipe or a sweep.</source>
        <translation>%1 ist größer als %2 und daher weder ein Rezept noch ein Sweep.</translation>
    </message>
    <message>
        <source>%1 is longer than %2 characters.</source>
        <translation>%1 ist länger als %2 Zeichen.</translation>
    </message>
    <message>
        <source>%1 is missing</source>
        <translation>%1 fehlt</translation>
    </message>
    <message>
        <source>%1 is neither a file nor a folder.</source>
        <translation>%1 ist weder eine Datei noch ein Ordner.</translation>
    </message>
    <message>
        <source>%1 is not a safetensors file.</source>
        <translation>%1 ist keine safetensors-Datei.</translation>
    </message>
    <message>
        <source>%1 is not a safetensors file: its header would be larger than %2.</source>
        <translation>%1 ist keine safetensors-Datei: Der Dateikopf wäre größer als %2.</translation>
    </message>
    <message>
        <source>%1 is not a workspace: it has no %2 folder.</source>
        <translation>%1 ist kein Arbeitsbereich: Der Ordner %2 fehlt.</translation>
    </message>
    <message>
        <source>%1 is not an Espalier bundle. &apos;export --format bundle&apos; makes one.</source>
        <translation>%1 ist kein Espalier-Bundle. „export --format bundle“ erzeugt eines.</translation>
    </message>
    <message>
        <source>%1 is not an HDF5 file. Offline data is a Minari data set or a D4RL file.</source>
        <translation>%1 ist keine HDF5-Datei. Offline-Daten sind ein Minari-Datensatz oder eine D4RL-Datei.</translation>
    </message>
    <message>
        <source>%1 is not an IDX file of unsigned bytes.</source>
        <translation>%1 ist keine IDX-Datei mit vorzeichenlosen Bytes.</translation>
    </message>
    <message>
        <source>%1 is not here, so %2 takes its default.</source>
        <translation>%1 ist hier nicht vorhanden, daher erhält %2 seinen Standardwert.</translation>
    </message>
    <message>
        <source>%1 is not here, so its recorded copy runs: %2.</source>
        <translation>%1 ist hier nicht vorhanden, daher läuft die aufgezeichnete Kopie: %2.</translation>
    </message>
    <message>
        <source>%1 is one of the workspace&apos;s own files. Export to another place.</source>
        <translation>%1 ist eine Datei des Arbeitsbereichs selbst. Exportieren Sie an einen anderen Ort.</translation>
    </message>
    <message>
        <source>%1 is one picture. Choose the folder that holds a folder for each class.</source>
        <translation>%1 ist ein einzelnes Bild. Wählen Sie den Ordner, der für jede Klasse einen Ordner enthält.</translation>
    </message>
    <message>
        <source>%1 is partly damaged; what could be read is used.</source>
        <translation>%1 ist teilweise beschädigt; verwendet wird, was lesbar war.</translation>
    </message>
    <message>
        <source>%1 jumps from %2 to %3 at step %4, and is %5 at step %6.</source>
        <translation>%1 springt bei Schritt %4 von %2 auf %3 und beträgt %5 bei Schritt %6.</translation>
    </message>
    <message>
        <source>%1 looks like a file from torch.save. Save the weights with safetensors.torch.save_file.</source>
        <translation>%1 sieht aus wie eine Datei von torch.save. Speichern Sie die Gewichte mit safetensors.torch.save_file.</translation>
    </message>
    <message>
        <source>%1 made no gain %2 times in a row.</source>
        <translation>%1 hat sich %2-mal in Folge nicht verbessert.</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 min</translation>
    </message>
    <message>
        <source>%1 must be %2, not &apos;%3&apos;.%4</source>
        <translation>%1 muss %2 sein, nicht „%3“.%4</translation>
    </message>
    <message>
        <source>%1 names no recipe. Put a line such as recipe = &quot;ppo-cartpole&quot; before its first [section].</source>
        <translation>%1 nennt kein Rezept. Setzen Sie eine Zeile wie recipe = &quot;ppo-cartpole&quot; vor den ersten [Abschnitt].</translation>
    </message>
    <message>
        <source>%1 names no trainer. Put a line such as trainer = &quot;ppo&quot; before its first [section].</source>
        <translation>%1 nennt keinen Trainer. Setzen Sie eine Zeile wie trainer = &quot;ppo&quot; vor den ersten [Abschnitt].</translation>
    </message>
    <message>
        <source>%1 needs a folder of pictures for each class, and two at least. For a table, choose the file itself.</source>
        <translation>%1 braucht für jede Klasse einen Ordner mit Bildern, und mindestens zwei. Wählen Sie bei einer Tabelle die Datei selbst.</translation>
    </message>
    <message>
        <source>%1 numbers</source>
        <translation>%1-dimensionaler Vektor</translation>
    </message>
    <message>
        <source>%1 of output left out</source>
        <translation>%1 Ausgabe ausgelassen</translation>
    </message>
    <message>
        <source>%1 opens a quote (%2) that it does not close.</source>
        <translation>%1 öffnet ein Anführungszeichen (%2), ohne es zu schließen.</translation>
    </message>
    <message>
        <source>%1 or its packages changed while the run was queued. Resume it to go on with the new code.</source>
        <translation>%1 oder seine Pakete wurden geändert, während der Lauf wartete. Setzen Sie ihn fort, um mit dem neuen Code weiterzumachen.</translation>
    </message>
    <message>
        <source>%1 pictures of %2 × %3 × %4</source>
        <translation>%1 Bilder mit %2 × %3 × %4</translation>
    </message>
    <message>
        <source>%1 reached %2, with a target of %3.</source>
        <translation>%1 hat %2 erreicht, bei einem Ziel von %3.</translation>
    </message>
    <message>
        <source>%1 rows</source>
        <translation>%1 Zeilen</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>%1 to %2 continuous actions</source>
        <translation>%1 → kontinuierliche Aktionen: %2</translation>
    </message>
    <message>
        <source>%1 to one of %2 actions</source>
        <translation>%1 → eine von %2 Aktionen</translation>
    </message>
    <message>
        <source>%1 transitions, each from %2.</source>
        <translation>Übergänge: %1, jeweils: %2.</translation>
    </message>
    <message>
        <source>%1 was %2 and is now %3</source>
        <translation>%1 war %2 und ist jetzt %3</translation>
    </message>
    <message>
        <source>%1 was ended by signal %2 (%3).</source>
        <translation>%1 wurde durch Signal %2 (%3) beendet.</translation>
    </message>
    <message>
        <source>%1 was killed (SIGKILL). Linux does that when memory runs out.</source>
        <translation>%1 wurde abgebrochen (SIGKILL). Linux tut das, wenn der Arbeitsspeicher ausgeht.</translation>
    </message>
    <message>
        <source>%1 would be a class, but holds no pictures. Add some or remove it.</source>
        <translation>%1 wäre eine Klasse, enthält aber keine Bilder. Fügen Sie welche hinzu oder entfernen Sie den Ordner.</translation>
    </message>
    <message>
        <source>%1 would take %2 of memory, and %3 is available.</source>
        <translation>%1 bräuchte %2 Arbeitsspeicher; verfügbar sind %3.</translation>
    </message>
    <message>
        <source>%1 would take %2 of memory, and the limit for data is %3.</source>
        <translation>%1 bräuchte %2 Arbeitsspeicher; die Grenze für Daten liegt bei %3.</translation>
    </message>
    <message>
        <source>%1 wrote something else to Espalier&apos;s channel, which is file descriptor 3.</source>
        <translation>%1 hat etwas Fremdes in Espaliers Kanal geschrieben, den Dateideskriptor 3.</translation>
    </message>
    <message>
        <source>%1 °C</source>
        <translation>%1 °C</translation>
    </message>
    <message>
        <source>%1% busy</source>
        <translation>%1 % ausgelastet</translation>
    </message>
    <message>
        <source>%1, %2: %3 to train on, %4 to validate, %5 to test.</source>
        <translation>%1, %2: %3 zum Trainieren, %4 zum Validieren, %5 zum Testen.</translation>
    </message>
    <message>
        <source>%1, in the range of %2</source>
        <translation>%1, im Bereich von %2</translation>
    </message>
    <message>
        <source>%1, line %2</source>
        <translation>%1, Zeile %2</translation>
    </message>
    <message>
        <source>%1, row %2: &apos;%3&apos; in column &apos;%4&apos; could be %5 or %6. Set data.decimal to point or comma.</source>
        <translation>%1, Zeile %2: „%3“ in Spalte „%4“ könnte %5 oder %6 sein. Setzen Sie data.decimal auf point oder comma.</translation>
    </message>
    <message>
        <source>%1, row %2: &apos;%3&apos; in column &apos;%4&apos; is not a number when data.decimal is %5.</source>
        <translation>%1, Zeile %2: „%3“ in Spalte „%4“ ist keine Zahl, wenn data.decimal %5 ist.</translation>
    </message>
    <message>
        <source>%1, row %2: &apos;%3&apos; in column &apos;%4&apos; is too large for a 32-bit number.</source>
        <translation>%1, Zeile %2: „%3“ in Spalte „%4“ ist zu groß für eine 32-Bit-Zahl.</translation>
    </message>
    <message>
        <source>%1, row %2: a field begins with a quote that is not closed at its end.</source>
        <translation>%1, Zeile %2: Ein Feld beginnt mit einem Anführungszeichen, das an seinem Ende nicht geschlossen wird.</translation>
    </message>
    <message>
        <source>%1, row %2: column &apos;%3&apos; holds &apos;%4&apos;, but &apos;%5&apos; in row %6. Use one decimal mark in a column.</source>
        <translation>%1, Zeile %2: Spalte „%3“ enthält „%4“, in Zeile %6 aber „%5“. Verwenden Sie je Spalte nur ein Dezimalzeichen.</translation>
    </message>
    <message>
        <source>%1, row %2: column &apos;%3&apos; holds &apos;%4&apos;, which is not a finite number. Correct it or leave it empty.</source>
        <translation>%1, Zeile %2: Spalte „%3“ enthält „%4“, was keine endliche Zahl ist. Korrigieren oder leeren Sie das Feld.</translation>
    </message>
    <message>
        <source>%1, row %2: the header has %3 fields, and this row has %4.</source>
        <translation>%1, Zeile %2: Die Kopfzeile hat %3 Felder, diese Zeile aber %4.</translation>
    </message>
    <message>
        <source>%1, row %2: the target &apos;%3&apos; holds &apos;%4&apos;, and regression needs numbers.</source>
        <translation>%1, Zeile %2: Das Ziel „%3“ enthält „%4“, eine Regression braucht aber Zahlen.</translation>
    </message>
    <message>
        <source>%1, row %2: the target &apos;%3&apos; is missing. Fill in or delete such rows, %4 in all.</source>
        <translation>%1, Zeile %2: Das Ziel „%3“ fehlt. Ergänzen oder löschen Sie solche Zeilen, insgesamt %4.</translation>
    </message>
    <message>
        <source>%1, row %2: there is a zero byte, so the file is damaged or is not text.</source>
        <translation>%1, Zeile %2: Hier steht ein Nullbyte; die Datei ist also beschädigt oder kein Text.</translation>
    </message>
    <message>
        <source>%1, row %2: this looks like a row of totals, not an example. Delete it.</source>
        <translation>%1, Zeile %2: Das sieht aus wie eine Summenzeile, nicht wie ein Beispiel. Löschen Sie sie.</translation>
    </message>
    <message>
        <source>%1, transition %2: the %3 %4 is not one of the %5 that %6 has.</source>
        <translation>%1, Übergang %2: Die %3 %4 ist keine der %5, die %6 hat.</translation>
    </message>
    <message>
        <source>%1. Install it, or set %2 to an interpreter that has it.</source>
        <translation>%1. Installieren Sie es, oder setzen Sie %2 auf einen Interpreter, der es hat.</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>%1: %2 is set twice.</source>
        <translation>%1: %2 ist zweimal gesetzt.</translation>
    </message>
    <message>
        <source>%1: %2 must be a list of choices, or a range such as { min = 0, max = 1 }.</source>
        <translation>%1: %2 muss eine Auswahlliste oder ein Bereich wie { min = 0, max = 1 } sein.</translation>
    </message>
    <message>
        <source>%1: %2 must be a number, text, true, false or a list of whole numbers.</source>
        <translation>%1: %2 muss eine Zahl, Text, true, false oder eine Liste ganzer Zahlen sein.</translation>
    </message>
    <message>
        <source>%1: %2 must be text in quotes.</source>
        <translation>%1: %2 muss Text in Anführungszeichen sein.</translation>
    </message>
    <message>
        <source>%1: %2; %3.</source>
        <translation>%1: %2; %3.</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; has the shape %3, where the other arrays call for %4.</source>
        <translation>%1: „%2“ hat die Form %3, die anderen Arrays verlangen aber %4.</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; has the type %3, which cannot be read. Save it as F32, F16 or BF16.</source>
        <translation>%1: „%2“ hat den Typ %3, der nicht gelesen werden kann. Speichern Sie es als F32, F16 oder BF16.</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; is %3, which does not match its %4 bytes.</source>
        <translation>%1: „%2“ ist %3, was nicht zu seiner Größe von %4 Byte passt.</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; is not an array of numbers. Text and encoded pictures cannot be read.</source>
        <translation>%1: „%2“ ist kein Array aus Zahlen. Text und kodierte Bilder können nicht gelesen werden.</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; overlaps another tensor, or follows a gap.</source>
        <translation>%1: „%2“ überlappt einen anderen Tensor oder folgt auf eine Lücke.</translation>
    </message>
    <message>
        <source>%1: column &apos;%2&apos; has %3 classes, and the limit is %4.</source>
        <translation>%1: Spalte „%2“ hat %3 Klassen; die Grenze liegt bei %4.</translation>
    </message>
    <message>
        <source>%1: column &apos;%2&apos; has another text in nearly every row, so it does not hold classes.</source>
        <translation>%1: Spalte „%2“ hat in fast jeder Zeile einen anderen Text und enthält daher keine Klassen.</translation>
    </message>
    <message>
        <source>%1: column &apos;%2&apos; has more than %3 different numbers, which is the limit for classes. Set data.task to regression.</source>
        <translation>%1: Spalte „%2“ hat mehr als %3 verschiedene Zahlen, die Grenze für Klassen. Setzen Sie data.task auf regression.</translation>
    </message>
    <message>
        <source>%1: column &apos;%2&apos; has the same value in every row, so there is nothing to learn.</source>
        <translation>%1: Spalte „%2“ hat in jeder Zeile denselben Wert; es gibt also nichts zu lernen.</translation>
    </message>
    <message>
        <source>%1: row %2 of &apos;%3&apos;, counted from 0, holds %4. All values must be finite.</source>
        <translation>%1: Zeile %2 von „%3“, ab 0 gezählt, enthält %4. Alle Werte müssen endlich sein.</translation>
    </message>
    <message>
        <source>%1: the header does not give the type, shape and offsets of &apos;%2&apos;.</source>
        <translation>%1: Der Dateikopf nennt Typ, Form und Offsets von „%2“ nicht.</translation>
    </message>
    <message>
        <source>%1: the range of %2 needs a min and a max.</source>
        <translation>%1: Der Bereich von %2 braucht min und max.</translation>
    </message>
    <message>
        <source>%1: this is not valid TOML. %2.</source>
        <translation>%1: Das ist kein gültiges TOML. %2.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; %2. %3</source>
        <translation>„%1“ ist %2. %3</translation>
    </message>
    <message>
        <source>&apos;%1&apos; at step %2</source>
        <translation>„%1“ bei Schritt %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; can only be viewed: it has no state to replay.</source>
        <translation>„%1“ lässt sich nur ansehen: Es gibt keinen Zustand zum Nachrechnen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; failed. %2</source>
        <translation>„%1“ ist fehlgeschlagen. %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; finished early: %2 Change a setting or the script to go on.</source>
        <translation>„%1“ wurde vorzeitig abgeschlossen: %2 Ändern Sie eine Einstellung oder das Skript, um weiterzumachen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; finished early: %2 Change stop.at or stop.patience to go on.</source>
        <translation>„%1“ wurde vorzeitig abgeschlossen: %2 Ändern Sie stop.at oder stop.patience, um weiterzumachen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has a pinned checkpoint at step %2. Unpin it first, or delete it too with --force.</source>
        <translation>„%1“ hat bei Schritt %2 einen angehefteten Checkpoint. Lösen Sie ihn zuerst, oder löschen Sie ihn mit --force ebenfalls.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has another digest than &apos;%2&apos; at step %3.</source>
        <translation>„%1“ hat bei Schritt %3 eine andere Prüfsumme als „%2“.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has just been trained by another process. Look at it again before resuming.</source>
        <translation>„%1“ wurde soeben von einem anderen Prozess trainiert. Sehen Sie sich den Lauf vor dem Fortsetzen noch einmal an.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has logged no pictures.</source>
        <translation>„%1“ hat keine Bilder aufgezeichnet.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no checkpoint at step %2.</source>
        <translation>„%1“ hat bei Schritt %2 keinen Checkpoint.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no checkpoint yet.</source>
        <translation>„%1“ hat noch keinen Checkpoint.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no checkpoint, so it starts again from step 0.</source>
        <translation>„%1“ hat keinen Checkpoint und beginnt daher wieder bei Schritt 0.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no recorded source. Only a script&apos;s runs have.</source>
        <translation>„%1“ hat keinen aufgezeichneten Quelltext. Den haben nur Läufe eines Skripts.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has not reported %2 by step %3.</source>
        <translation>„%1“ hat %2 bis Schritt %3 nicht gemeldet.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has nothing to evaluate. A script gives its function to run.evaluation().</source>
        <translation>„%1“ hat nichts auszuwerten. Ein Skript übergibt seine Funktion an run.evaluation().</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has recorded no digest to compare with.</source>
        <translation>„%1“ hat keine Prüfsumme zum Vergleichen aufgezeichnet.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has the same digest as &apos;%2&apos; at step %3.</source>
        <translation>„%1“ hat bei Schritt %3 dieselbe Prüfsumme wie „%2“.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has trained to step %2, so it has no step %3.</source>
        <translation>„%1“ wurde bis Schritt %2 trainiert und hat daher keinen Schritt %3.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is %2 in the checkpoint, but %3 with these settings.</source>
        <translation>„%1“ ist im Checkpoint %2, mit diesen Einstellungen aber %3.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is %2, at step %3. %4</source>
        <translation>„%1“ ist %2, bei Schritt %3. %4</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is %2. Stop it before deleting it.</source>
        <translation>„%1“ ist %2. Stoppen Sie den Lauf vor dem Löschen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is already %2 on %3. Stop it first, or fork it.</source>
        <translation>„%1“ ist auf %3 bereits %2. Stoppen Sie den Lauf zuerst, oder forken Sie ihn.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is in the sweep &apos;%2&apos;, which has not finished. Resume the sweep, or fork the run.</source>
        <translation>„%1“ gehört zum Sweep „%2“, der nicht abgeschlossen ist. Setzen Sie den Sweep fort, oder forken Sie den Lauf.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not training: it is %2.</source>
        <translation>„%1“ trainiert nicht, sondern ist %2.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is the target, so it cannot be in data.ignore.</source>
        <translation>„%1“ ist das Ziel und darf daher nicht in data.ignore stehen.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; owns a checkpoint that is not on its line</source>
        <translation>„%1“ besitzt einen Checkpoint, der nicht auf seiner Linie liegt</translation>
    </message>
    <message>
        <source>--until %1 is before step %2, where training would begin.</source>
        <translation>--until %1 liegt vor Schritt %2, bei dem das Training beginnen würde.</translation>
    </message>
    <message>
        <source>A CSV or TSV table, a folder with a folder of pictures for each class, or IDX files.</source>
        <translation>Eine CSV- oder TSV-Tabelle, ein Ordner mit einem Bilderordner je Klasse, oder IDX-Dateien.</translation>
    </message>
    <message>
        <source>A Gymnasium environment can have at most %1 copies.</source>
        <translation>Eine Gymnasium-Umgebung kann höchstens %1 Kopien haben.</translation>
    </message>
    <message>
        <source>A Minari data set, a D4RL file, or run:REF for a checkpoint&apos;s replay memory. If empty, it records CartPole-v1 itself.</source>
        <translation>Ein Minari-Datensatz, eine D4RL-Datei oder run:REF für den Replay-Speicher eines Checkpoints. Wenn leer, wird CartPole-v1 selbst aufgezeichnet.</translation>
    </message>
    <message>
        <source>A checkpoint, such as base@best, to play in place of the pool. Its weights are copied into this run.</source>
        <translation>Ein Checkpoint wie base@best, gegen den anstelle des Pools gespielt wird. Seine Gewichte werden in diesen Lauf kopiert.</translation>
    </message>
    <message>
        <source>A grid needs a list of choices for %1, not a range.</source>
        <translation>Ein Raster braucht für %1 eine Auswahlliste, keinen Bereich.</translation>
    </message>
    <message>
        <source>A longer gradient is scaled down to this norm; 0 turns this off.</source>
        <translation>Ein längerer Gradient wird auf diese Norm verkleinert; 0 schaltet das ab.</translation>
    </message>
    <message>
        <source>A regular expression for the names of the weights that training leaves as they are.</source>
        <translation>Ein regulärer Ausdruck für die Namen der Gewichte, die das Training unverändert lässt.</translation>
    </message>
    <message>
        <source>A regular expression for the names of the weights to take from there; if empty, all.</source>
        <translation>Ein regulärer Ausdruck für die Namen der Gewichte, die von dort übernommen werden; wenn leer, alle.</translation>
    </message>
    <message>
        <source>A replay has to save the state at step %1, and the workspace is read-only.</source>
        <translation>Das Nachrechnen muss den Zustand bei Schritt %1 speichern, aber der Arbeitsbereich ist schreibgeschützt.</translation>
    </message>
    <message>
        <source>A replay memory of %1 transitions takes %2, and %3 has %4. Lower replay.capacity to %5 or less.</source>
        <translation>Ein Replay-Speicher mit %1 Übergängen braucht %2, und %3 hat %4. Senken Sie replay.capacity auf höchstens %5.</translation>
    </message>
    <message>
        <source>A replay of &apos;%1&apos; that recorded each iteration. %2</source>
        <translation>Eine Nachrechnung von „%1“, die jede Iteration aufgezeichnet hat. %2</translation>
    </message>
    <message>
        <source>A run has the unknown state &apos;%1&apos;.</source>
        <translation>Ein Lauf hat den unbekannten Status „%1“.</translation>
    </message>
    <message>
        <source>A run needs a name.</source>
        <translation>Ein Lauf braucht einen Namen.</translation>
    </message>
    <message>
        <source>A run that was stopped and resumed ends in another state than a straight one.</source>
        <translation>Ein gestoppter und fortgesetzter Lauf endet in einem anderen Zustand als ein durchgehender.</translation>
    </message>
    <message>
        <source>A segment of the bundle has the id of another in this workspace, so nothing was imported.</source>
        <translation>Ein Segment des Bundles hat die ID eines anderen in diesem Arbeitsbereich; daher wurde nichts importiert.</translation>
    </message>
    <message>
        <source>A table&apos;s columns that are no inputs, with commas between them.</source>
        <translation>Spalten einer Tabelle, die keine Eingaben sind, durch Kommas getrennt.</translation>
    </message>
    <message>
        <source>A trace of steps %1 to %2 is in %3. Perfetto and chrome://tracing open it.</source>
        <translation>Ein Trace der Schritte %1 bis %2 liegt in %3. Perfetto und chrome://tracing öffnen ihn.</translation>
    </message>
    <message>
        <source>Acts on</source>
        <translation>Handelt auf</translation>
    </message>
    <message>
        <source>Adam&apos;s epsilon</source>
        <translation>Adams Epsilon</translation>
    </message>
    <message>
        <source>AdamW, or stochastic gradient descent with momentum.</source>
        <translation>AdamW oder stochastischer Gradientenabstieg mit Momentum.</translation>
    </message>
    <message>
        <source>Add to the pool every</source>
        <translation>In den Pool alle</translation>
    </message>
    <message>
        <source>Added to Adam&apos;s denominator.</source>
        <translation>Wird zu Adams Nenner addiert.</translation>
    </message>
    <message>
        <source>After %1 %2 must come a number, not &apos;%3&apos;.</source>
        <translation>Nach %1 %2 muss eine Zahl stehen, nicht „%3“.</translation>
    </message>
    <message>
        <source>After %1: must come one of %2.</source>
        <translation>Nach %1: muss eines von diesen stehen: %2.</translation>
    </message>
    <message>
        <source>After the @ in &apos;%1&apos; must come last, best or a step.</source>
        <translation>Nach dem @ in „%1“ muss last, best oder ein Schritt stehen.</translation>
    </message>
    <message>
        <source>All but the weights starts fresh, at step 0.</source>
        <translation>Alles außer den Gewichten beginnt neu, bei Schritt 0.</translation>
    </message>
    <message>
        <source>All pictures in %1 have the same label, so there is nothing to learn.</source>
        <translation>Alle Bilder in %1 haben dasselbe Label; es gibt also nichts zu lernen.</translation>
    </message>
    <message>
        <source>An action is allowed if the data&apos;s player is at least this share as likely to take it as its favourite. 0 is DQN, and 1 is cloning.</source>
        <translation>Eine Aktion ist erlaubt, wenn der Spieler der Daten sie mit mindestens diesem Anteil der Wahrscheinlichkeit seiner bevorzugten Aktion wählt. 0 ist DQN, 1 ist Nachahmung.</translation>
    </message>
    <message>
        <source>An error on the GPU has left CUDA unusable in this process, for every run in it: %1. The checkpoints are unharmed, and a new process can resume from them.</source>
        <translation>Ein Fehler auf der GPU hat CUDA in diesem Prozess für alle seine Läufe unbrauchbar gemacht: %1. Die Checkpoints sind unversehrt, und ein neuer Prozess kann von ihnen aus fortsetzen.</translation>
    </message>
    <message>
        <source>An error on the GPU has left CUDA unusable in this process: %1. Start Espalier again. If it recurs, set compute.path to eager.</source>
        <translation>Ein Fehler auf der GPU hat CUDA in diesem Prozess unbrauchbar gemacht: %1. Starten Sie Espalier neu. Tritt er wieder auf, setzen Sie compute.path auf eager.</translation>
    </message>
    <message>
        <source>An estimate of how far an iteration has moved the policy.</source>
        <translation>Eine Schätzung, wie weit eine Iteration die Policy verschoben hat.</translation>
    </message>
    <message>
        <source>An unknown kind of exception was thrown.</source>
        <translation>Eine Ausnahme unbekannter Art wurde ausgelöst.</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>Argumente</translation>
    </message>
    <message>
        <source>At step %1, %2 holds a NaN or an infinity. Choose an earlier step.</source>
        <translation>Bei Schritt %1 enthält %2 NaN oder Unendlich. Wählen Sie einen früheren Schritt.</translation>
    </message>
    <message>
        <source>Atoms</source>
        <translation>Atome</translation>
    </message>
    <message>
        <source>Balance a pole on a cart: the usual first benchmark, with a top return of 500.</source>
        <translation>Einen Stab auf einem Wagen balancieren: der klassische Einstieg, Return bis 500.</translation>
    </message>
    <message>
        <source>Balance the pole by learning what each push is worth, from a memory of past steps.</source>
        <translation>Den Stab balancieren und aus früheren Schritten lernen, was jeder Stoß wert ist.</translation>
    </message>
    <message>
        <source>Balance the pole by predicting the whole distribution of returns.</source>
        <translation>Den Stab balancieren und dazu die ganze Verteilung der Returns vorhersagen.</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>Batchgröße</translation>
    </message>
    <message>
        <source>Best by</source>
        <translation>Beste nach</translation>
    </message>
    <message>
        <source>Best is</source>
        <translation>Am besten ist</translation>
    </message>
    <message>
        <source>Brought &apos;%1&apos; up to step %2.</source>
        <translation>„%1“ wurde bis Schritt %2 ergänzt.</translation>
    </message>
    <message>
        <source>Bundle, to resume in another workspace</source>
        <translation>Bundle, zum Fortsetzen in einem anderen Arbeitsbereich</translation>
    </message>
    <message>
        <source>CUDA cannot be used: %1.</source>
        <translation>CUDA kann nicht verwendet werden: %1.</translation>
    </message>
    <message>
        <source>CUDA finds no GPU.</source>
        <translation>CUDA findet keine GPU.</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>Kapazität</translation>
    </message>
    <message>
        <source>Changed: %1</source>
        <translation>Geändert: %1</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>Klassen</translation>
    </message>
    <message>
        <source>Clip range</source>
        <translation>Clip-Bereich</translation>
    </message>
    <message>
        <source>Code path</source>
        <translation>Codepfad</translation>
    </message>
    <message>
        <source>Code: %1</source>
        <translation>Code: %1</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>Spalte</translation>
    </message>
    <message>
        <source>Column %1 has no name, so it is taken for an index and ignored.</source>
        <translation>Spalte %1 hat keinen Namen; sie gilt daher als Index und wird ignoriert.</translation>
    </message>
    <message>
        <source>Column %1 is full.</source>
        <translation>Spalte %1 ist voll.</translation>
    </message>
    <message>
        <source>Column &apos;%1&apos; has %2 categories. The %3 most frequent are kept, and the rest share one.</source>
        <translation>Spalte „%1“ hat %2 Kategorien. Die %3 häufigsten bleiben erhalten, die übrigen teilen sich eine.</translation>
    </message>
    <message>
        <source>Column &apos;%1&apos; has another text in nearly every row, so it is taken for an identifier and ignored.</source>
        <translation>Spalte „%1“ hat in fast jeder Zeile einen anderen Text; sie gilt daher als Kennung und wird ignoriert.</translation>
    </message>
    <message>
        <source>Column &apos;%1&apos; holds both numbers and words, such as &apos;%2&apos; in row %3, so it is read as text.</source>
        <translation>Spalte „%1“ enthält Zahlen und Wörter, etwa „%2“ in Zeile %3, und wird daher als Text gelesen.</translation>
    </message>
    <message>
        <source>Column &apos;%1&apos; holds dates, which are read as categories. To use their order, save them as numbers.</source>
        <translation>Spalte „%1“ enthält Datumsangaben, die als Kategorien gelesen werden. Speichern Sie sie als Zahlen, um ihre Reihenfolge zu nutzen.</translation>
    </message>
    <message>
        <source>Command: %1</source>
        <translation>Befehl: %1</translation>
    </message>
    <message>
        <source>Convolutions</source>
        <translation>Faltungen</translation>
    </message>
    <message>
        <source>Copy what a recorded player usually does.</source>
        <translation>Nachahmen, was ein aufgezeichneter Spieler meistens tut.</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>Daten</translation>
    </message>
    <message>
        <source>Data: %1, with the fingerprint %2</source>
        <translation>Daten: %1, mit dem Fingerabdruck %2</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>Dezimalzeichen</translation>
    </message>
    <message>
        <source>Declared by the script.</source>
        <translation>Vom Skript deklariert.</translation>
    </message>
    <message>
        <source>Device: %1</source>
        <translation>Gerät: %1</translation>
    </message>
    <message>
        <source>Discount</source>
        <translation>Diskontfaktor</translation>
    </message>
    <message>
        <source>Disk budget</source>
        <translation>Speicherbudget</translation>
    </message>
    <message>
        <source>Double</source>
        <translation>Double</translation>
    </message>
    <message>
        <source>Draws a transition more often the more wrongly it was last predicted.</source>
        <translation>Zieht einen Übergang umso öfter, je falscher er zuletzt vorhergesagt wurde.</translation>
    </message>
    <message>
        <source>Dropout</source>
        <translation>Dropout</translation>
    </message>
    <message>
        <source>Dueling</source>
        <translation>Dueling</translation>
    </message>
    <message>
        <source>Each update shrinks the weights by this times the rate.</source>
        <translation>Jedes Update verkleinert die Gewichte um diesen Wert mal die Lernrate.</translation>
    </message>
    <message>
        <source>Each window of this many steps is recorded as one point: mean, min, max and count.</source>
        <translation>Jedes Fenster aus so vielen Schritten wird als ein Punkt aufgezeichnet: Mittelwert, Minimum, Maximum und Anzahl.</translation>
    </message>
    <message>
        <source>Earlier checkpoints: %1</source>
        <translation>Frühere Checkpoints: %1</translation>
    </message>
    <message>
        <source>Entropy bonus</source>
        <translation>Entropiebonus</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>Umgebung</translation>
    </message>
    <message>
        <source>Environment variables to add, as in NAME=value OTHER=&apos;two words&apos;.</source>
        <translation>Zusätzliche Umgebungsvariablen, etwa NAME=Wert ANDERE=&apos;zwei Wörter&apos;.</translation>
    </message>
    <message>
        <source>Environment: %1, with %2</source>
        <translation>Umgebung: %1, mit %2</translation>
    </message>
    <message>
        <source>Environments</source>
        <translation>Umgebungen</translation>
    </message>
    <message>
        <source>Episodes</source>
        <translation>Episoden</translation>
    </message>
    <message>
        <source>Epochs</source>
        <translation>Epochen</translation>
    </message>
    <message>
        <source>Evaluate every</source>
        <translation>Auswerten alle</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>Beispiele</translation>
    </message>
    <message>
        <source>Examples in one gradient update. A step is one example.</source>
        <translation>Beispiele in einem Gradienten-Update. Ein Schritt ist ein Beispiel.</translation>
    </message>
    <message>
        <source>Falls over</source>
        <translation>Fällt über</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>Merkmale</translation>
    </message>
    <message>
        <source>Files that are not pictures in a class&apos;s folder are skipped, %1 in all, such as %2.</source>
        <translation>Dateien, die keine Bilder im Ordner einer Klasse sind, werden übersprungen: insgesamt %1, etwa %2.</translation>
    </message>
    <message>
        <source>Fingerprint</source>
        <translation>Fingerabdruck</translation>
    </message>
    <message>
        <source>Finish early by</source>
        <translation>Kriterium</translation>
    </message>
    <message>
        <source>Finishes the run after this many evaluations (for a training metric, windows) with no gain; 0 turns this off.</source>
        <translation>Schließt den Lauf nach so vielen Auswertungen (bei einer Trainingsmetrik: Fenstern) ohne Verbesserung ab; 0 schaltet das ab.</translation>
    </message>
    <message>
        <source>Finishes the run when the metric reaches this value.</source>
        <translation>Schließt den Lauf ab, sobald die Metrik diesen Wert erreicht.</translation>
    </message>
    <message>
        <source>Finishing early by %1 needs evaluations, but eval.every_steps is 0.</source>
        <translation>Ein vorzeitiger Abschluss nach %1 braucht Auswertungen, aber eval.every_steps ist 0.</translation>
    </message>
    <message>
        <source>First correction</source>
        <translation>Anfangskorrektur</translation>
    </message>
    <message>
        <source>First epsilon</source>
        <translation>Anfangs-Epsilon</translation>
    </message>
    <message>
        <source>First temperature</source>
        <translation>Anfangstemperatur</translation>
    </message>
    <message>
        <source>First weights: from %1</source>
        <translation>Startgewichte: aus %1</translation>
    </message>
    <message>
        <source>First weights: those that match %2, from %1</source>
        <translation>Startgewichte: die zu %2 passenden, aus %1</translation>
    </message>
    <message>
        <source>Fixed opponent</source>
        <translation>Fester Gegner</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>For observations that are pictures, the channels of each 3 × 3 convolution before those.</source>
        <translation>Bei Bildern als Beobachtungen die Kanäle jeder 3 × 3-Faltung vor den verborgenen Schichten.</translation>
    </message>
    <message>
        <source>For pictures, the channels of each 3 × 3 convolution before those. Each halves the picture&apos;s sides.</source>
        <translation>Bei Bildern die Kanäle jeder 3 × 3-Faltung vor den verborgenen Schichten. Jede halbiert die Bildseiten.</translation>
    </message>
    <message>
        <source>Freeze</source>
        <translation>Einfrieren</translation>
    </message>
    <message>
        <source>From step</source>
        <translation>Ab Schritt</translation>
    </message>
    <message>
        <source>Frozen: %1.</source>
        <translation>Eingefroren: %1.</translation>
    </message>
    <message>
        <source>GAE lambda</source>
        <translation>GAE-Lambda</translation>
    </message>
    <message>
        <source>Give a setting together with its values, as in optimizer.lr=1e-4,3e-4,1e-3.</source>
        <translation>Geben Sie eine Einstellung zusammen mit ihren Werten an, etwa optimizer.lr=1e-4,3e-4,1e-3.</translation>
    </message>
    <message>
        <source>Give either a count of seeds or their values.</source>
        <translation>Geben Sie entweder die Anzahl der Seeds oder ihre Werte an.</translation>
    </message>
    <message>
        <source>Gradient limit</source>
        <translation>Gradientengrenze</translation>
    </message>
    <message>
        <source>Gradient updates after those steps.</source>
        <translation>Gradienten-Updates nach diesen Schritten.</translation>
    </message>
    <message>
        <source>Gradient updates between copies to the target network.</source>
        <translation>Gradienten-Updates zwischen zwei Kopien ins Zielnetz.</translation>
    </message>
    <message>
        <source>Gradient updates in each pass.</source>
        <translation>Gradienten-Updates in jedem Durchgang.</translation>
    </message>
    <message>
        <source>Gymnasium&apos;s Python</source>
        <translation>Gymnasium-Python</translation>
    </message>
    <message>
        <source>Gymnasium&apos;s folder</source>
        <translation>Gymnasium-Ordner</translation>
    </message>
    <message>
        <source>Gymnasium&apos;s options</source>
        <translation>Gymnasium-Optionen</translation>
    </message>
    <message>
        <source>Half the critic&apos;s squared error.</source>
        <translation>Der halbe quadratische Fehler des Critics.</translation>
    </message>
    <message>
        <source>Hidden layers</source>
        <translation>Verborgene Schichten</translation>
    </message>
    <message>
        <source>Highest return</source>
        <translation>Höchster Return</translation>
    </message>
    <message>
        <source>How badly it predicts the data&apos;s actions: the cross-entropy, or for continuous ones the squared error.</source>
        <translation>Wie schlecht die Aktionen der Daten vorhergesagt werden: die Kreuzentropie, bei kontinuierlichen der quadratische Fehler.</translation>
    </message>
    <message>
        <source>How far a predicted number is from the truth, in the target&apos;s own units, over the validation examples.</source>
        <translation>Wie weit eine vorhergesagte Zahl vom wahren Wert entfernt ist, in der Einheit des Ziels, über die Validierungsbeispiele.</translation>
    </message>
    <message>
        <source>How far one iteration may move the probability of an action, as a ratio.</source>
        <translation>Wie weit eine Iteration die Wahrscheinlichkeit einer Aktion verschieben darf, als Verhältnis.</translation>
    </message>
    <message>
        <source>How far the loss undoes the bias of priorities. It rises to 1 at the last step.</source>
        <translation>Wie weit der Verlust die Verzerrung durch die Prioritäten ausgleicht. Steigt bis zum letzten Schritt auf 1.</translation>
    </message>
    <message>
        <source>How long a stop waits for the script before it is killed, and at least three times its longest iteration. 0 waits for ever.</source>
        <translation>Wie lange ein Stopp auf das Skript wartet, bevor es abgebrochen wird, mindestens aber das Dreifache seiner längsten Iteration. 0 wartet unbegrenzt.</translation>
    </message>
    <message>
        <source>How many begin. A grid has one for each combination.</source>
        <translation>Wie viele beginnen. Ein Raster hat einen je Kombination.</translation>
    </message>
    <message>
        <source>How many copies of the environment step together.</source>
        <translation>Wie viele Kopien der Umgebung gemeinsam voranschreiten.</translation>
    </message>
    <message>
        <source>How many earlier selves are kept as opponents.</source>
        <translation>Wie viele frühere Versionen als Gegner behalten werden.</translation>
    </message>
    <message>
        <source>How many episodes one evaluation plays.</source>
        <translation>Wie viele Episoden eine Auswertung spielt.</translation>
    </message>
    <message>
        <source>How many of the best checkpoints to keep. An evaluation that would be among them is saved.</source>
        <translation>Wie viele der besten Checkpoints behalten werden. Eine Auswertung, die dazugehören würde, wird gespeichert.</translation>
    </message>
    <message>
        <source>How many of the newest checkpoints to keep. The very newest is always kept.</source>
        <translation>Wie viele der neuesten Checkpoints behalten werden. Der allerneueste bleibt immer.</translation>
    </message>
    <message>
        <source>How many of the newest transitions are remembered.</source>
        <translation>Wie viele der neuesten Übergänge gespeichert bleiben.</translation>
    </message>
    <message>
        <source>How many of them are the data&apos;s own test set.</source>
        <translation>Wie viele davon die eigene Testmenge der Daten sind.</translation>
    </message>
    <message>
        <source>How many rewards are added up before the target network&apos;s value.</source>
        <translation>Wie viele Belohnungen vor dem Wert des Zielnetzes aufsummiert werden.</translation>
    </message>
    <message>
        <source>How many there are, those held out included.</source>
        <translation>Wie viele es gibt, einschließlich der zurückgehaltenen.</translation>
    </message>
    <message>
        <source>How many there are; 0 for regression.</source>
        <translation>Wie viele es gibt; 0 bei einer Regression.</translation>
    </message>
    <message>
        <source>How many times it has been through the training examples.</source>
        <translation>Wie oft die Trainingsbeispiele durchlaufen wurden.</translation>
    </message>
    <message>
        <source>How many transitions the data has.</source>
        <translation>Wie viele Übergänge die Daten haben.</translation>
    </message>
    <message>
        <source>How much a reward counts for each step that it lies ahead.</source>
        <translation>Wie viel eine Belohnung je Schritt, den sie in der Zukunft liegt, noch zählt.</translation>
    </message>
    <message>
        <source>How often a copy of the policy joins the pool, in place of the oldest.</source>
        <translation>Wie oft eine Kopie der Policy in den Pool kommt, anstelle der ältesten.</translation>
    </message>
    <message>
        <source>How strongly priorities count; 0 draws uniformly.</source>
        <translation>Wie stark Prioritäten zählen; 0 zieht gleichverteilt.</translation>
    </message>
    <message>
        <source>How the rate changes between step 0 and the last step: linear and cosine fall to zero.</source>
        <translation>Wie sich die Lernrate von Schritt 0 bis zum letzten Schritt ändert: linear und cosine fallen auf null.</translation>
    </message>
    <message>
        <source>How undecided the policy is, in nats. It falls as the policy settles.</source>
        <translation>Wie unentschieden die Policy ist, in Nat. Der Wert sinkt, wenn sie sich festlegt.</translation>
    </message>
    <message>
        <source>How undecided the policy is, in nats. It tends to sac.target_entropy.</source>
        <translation>Wie unentschieden die Policy ist, in Nat. Der Wert strebt gegen sac.target_entropy.</translation>
    </message>
    <message>
        <source>Identifies the data by what it holds, however and wherever it is saved.</source>
        <translation>Kennzeichnet die Daten anhand ihres Inhalts, gleich wie und wo sie gespeichert sind.</translation>
    </message>
    <message>
        <source>Identifies the kinds of inputs, their categories and the classes.</source>
        <translation>Kennzeichnet die Arten der Eingaben, ihre Kategorien und die Klassen.</translation>
    </message>
    <message>
        <source>Ignored columns</source>
        <translation>Ignorierte Spalten</translation>
    </message>
    <message>
        <source>Imported &apos;%1&apos; at step %2.</source>
        <translation>„%1“ wurde bei Schritt %2 importiert.</translation>
    </message>
    <message>
        <source>Imported &apos;%1&apos;, to step %2.</source>
        <translation>„%1“ wurde importiert, bis Schritt %2.</translation>
    </message>
    <message>
        <source>Imported from %1, where it began at %2.</source>
        <translation>Importiert aus %1; dortiger Beginn: %2.</translation>
    </message>
    <message>
        <source>In %1, %2 adds up to %3, but to %4 with LibTorch on the CPU.</source>
        <translation>In %1 ergibt %2 die Summe %3, mit LibTorch auf der CPU aber %4.</translation>
    </message>
    <message>
        <source>In column &apos;%1&apos;, &apos;%2&apos; is read as %3, going by the other columns&apos; decimal mark.</source>
        <translation>In Spalte „%1“ wird „%2“ als %3 gelesen, nach dem Dezimalzeichen der anderen Spalten.</translation>
    </message>
    <message>
        <source>In the iteration that ends at step %1, %2 is the first to turn non-finite, with %3 more.</source>
        <translation>In der Iteration, die bei Schritt %1 endet, wird %2 zuerst nicht-endlich; weitere: %3.</translation>
    </message>
    <message>
        <source>In the iteration that ends at step %1, %2 is the first to turn non-finite.</source>
        <translation>In der Iteration, die bei Schritt %1 endet, wird %2 zuerst nicht-endlich.</translation>
    </message>
    <message>
        <source>Input shape</source>
        <translation>Eingabeform</translation>
    </message>
    <message>
        <source>Interpreter</source>
        <translation>Interpreter</translation>
    </message>
    <message>
        <source>It did not answer within %1 of the stop.</source>
        <translation>Innerhalb von %1 nach dem Stopp kam keine Antwort.</translation>
    </message>
    <message>
        <source>It gave a reward that is NaN or infinite.</source>
        <translation>Sie lieferte eine Belohnung, die NaN oder unendlich ist.</translation>
    </message>
    <message>
        <source>It gave an observation that is NaN or infinite.</source>
        <translation>Sie lieferte eine Beobachtung, die NaN oder unendlich ist.</translation>
    </message>
    <message>
        <source>It goes on with the run&apos;s present settings, not those it had at step %1: %2.</source>
        <translation>Es geht mit den jetzigen Einstellungen des Laufs weiter, nicht mit denen von Schritt %1: %2.</translation>
    </message>
    <message>
        <source>It stops at step %1, after %2 points. Choose a shorter range for the rest.</source>
        <translation>Die Aufzeichnung endet bei Schritt %1, nach %2 Punkten. Wählen Sie für den Rest einen kürzeren Bereich.</translation>
    </message>
    <message>
        <source>It was saved, but did not exit cleanly. %1</source>
        <translation>Es wurde gespeichert, endete aber nicht sauber. %1</translation>
    </message>
    <message>
        <source>Its randomness</source>
        <translation>Sein Zufallsanteil</translation>
    </message>
    <message>
        <source>Keep best</source>
        <translation>Beste behalten</translation>
    </message>
    <message>
        <source>Keep last</source>
        <translation>Letzte behalten</translation>
    </message>
    <message>
        <source>Keeps older checkpoints ever more sparsely: the gaps double with the distance from the newest, and a higher number keeps more. 0 turns this off.</source>
        <translation>Behält ältere Checkpoints immer spärlicher: Die Lücken verdoppeln sich mit dem Abstand zum neuesten, und eine höhere Zahl behält mehr. 0 schaltet das ab.</translation>
    </message>
    <message>
        <source>Keys all random numbers. A new seed in a fork takes effect from that point on.</source>
        <translation>Bestimmt alle Zufallszahlen. Ein neuer Seed in einem Fork wirkt ab dieser Stelle.</translation>
    </message>
    <message>
        <source>Keys the sweep&apos;s own draws. The runs have the recipe&apos;s seed.</source>
        <translation>Bestimmt die eigenen Ziehungen des Sweeps. Die Läufe haben den Seed des Rezepts.</translation>
    </message>
    <message>
        <source>Keyword arguments for gymnasium.make, as in is_slippery=False map_name=&apos;8x8&apos;.</source>
        <translation>Schlüsselwortargumente für gymnasium.make, etwa is_slippery=False map_name=&apos;8x8&apos;.</translation>
    </message>
    <message>
        <source>Lag</source>
        <translation>Verzögerung</translation>
    </message>
    <message>
        <source>Last epsilon</source>
        <translation>End-Epsilon</translation>
    </message>
    <message>
        <source>Learn Connect Four against earlier selves. Then play against it in Watch.</source>
        <translation>„Vier gewinnt“ gegen sich selbst lernen. Unter „Ansehen“ spielen Sie dagegen.</translation>
    </message>
    <message>
        <source>Learn a small Breakout from its 10 × 10 pixels, with a convolutional network.</source>
        <translation>Ein kleines Breakout aus seinen 10 × 10 Pixeln lernen, mit einem Faltungsnetz.</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>Lernrate</translation>
    </message>
    <message>
        <source>Learning starts</source>
        <translation>Lernbeginn</translation>
    </message>
    <message>
        <source>Load only</source>
        <translation>Nur laden</translation>
    </message>
    <message>
        <source>Loaded from</source>
        <translation>Geladen aus</translation>
    </message>
    <message>
        <source>Loads from %1: %2.</source>
        <translation>Lädt aus %1: %2.</translation>
    </message>
    <message>
        <source>Lower trusts the critic more; higher trusts the rewards seen.</source>
        <translation>Ein niedrigerer Wert vertraut mehr dem Critic, ein höherer den gesehenen Belohnungen.</translation>
    </message>
    <message>
        <source>Lowest return</source>
        <translation>Niedrigster Return</translation>
    </message>
    <message>
        <source>Make the network or the batch smaller, or stop other runs.</source>
        <translation>Verkleinern Sie das Netz oder den Batch, oder stoppen Sie andere Läufe.</translation>
    </message>
    <message>
        <source>Meaning</source>
        <translation>Bedeutung</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>Methode</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>Metrik</translation>
    </message>
    <message>
        <source>Metrics as CSV</source>
        <translation>Metriken als CSV</translation>
    </message>
    <message>
        <source>Metrics as a TensorBoard folder</source>
        <translation>Metriken als TensorBoard-Ordner</translation>
    </message>
    <message>
        <source>Milestones</source>
        <translation>Meilensteine</translation>
    </message>
    <message>
        <source>Minibatches</source>
        <translation>Minibatches</translation>
    </message>
    <message>
        <source>Minus the value, entropy included, that the critics give the policy&apos;s actions.</source>
        <translation>Der negierte Wert, einschließlich Entropie, den die Critics den Aktionen der Policy geben.</translation>
    </message>
    <message>
        <source>Missing</source>
        <translation>Fehlend</translation>
    </message>
    <message>
        <source>More than one id starts with &apos;%1&apos;. Give more of it.</source>
        <translation>Mehr als eine ID beginnt mit „%1“. Geben Sie mehr Zeichen an.</translation>
    </message>
    <message>
        <source>Most of it is for one minibatch: raise ppo.minibatches, or stop other runs.</source>
        <translation>Das meiste braucht ein Minibatch: Erhöhen Sie ppo.minibatches, oder stoppen Sie andere Läufe.</translation>
    </message>
    <message>
        <source>Most of it is for the replay memory: lower replay.capacity, or stop other runs.</source>
        <translation>Das meiste braucht der Replay-Speicher: Senken Sie replay.capacity, oder stoppen Sie andere Läufe.</translation>
    </message>
    <message>
        <source>Most of it is for the rollout: lower ppo.rollout_steps or env.count, or stop other runs.</source>
        <translation>Das meiste braucht der Rollout: Senken Sie ppo.rollout_steps oder env.count, oder stoppen Sie andere Läufe.</translation>
    </message>
    <message>
        <source>Most of it is for the weights: make model.hidden narrower, or stop other runs.</source>
        <translation>Das meiste brauchen die Gewichte: Machen Sie model.hidden schmaler, oder stoppen Sie andere Läufe.</translation>
    </message>
    <message>
        <source>Moved &apos;%1&apos; forward from step %2 to %3.</source>
        <translation>„%1“ wurde von Schritt %2 auf %3 vorgerückt.</translation>
    </message>
    <message>
        <source>N-step</source>
        <translation>N-Schritt</translation>
    </message>
    <message>
        <source>No checkpoint of &apos;%1&apos; has a score for %2, so none is best.</source>
        <translation>Kein Checkpoint von „%1“ hat eine Wertung für %2, daher ist keiner der beste.</translation>
    </message>
    <message>
        <source>No fork is keeping this checkpoint, so there is nothing to release.</source>
        <translation>Kein Fork hält diesen Checkpoint; es gibt also nichts freizugeben.</translation>
    </message>
    <message>
        <source>No run has a finite value of %1. %2</source>
        <translation>Kein Lauf hat einen endlichen Wert für %1. %2</translation>
    </message>
    <message>
        <source>Normalize observations</source>
        <translation>Beobachtungen normieren</translation>
    </message>
    <message>
        <source>Normalize rewards</source>
        <translation>Belohnungen normieren</translation>
    </message>
    <message>
        <source>Not compared, up to step %1: %2</source>
        <translation>Nicht verglichen, bis Schritt %1: %2</translation>
    </message>
    <message>
        <source>Not exact: %1</source>
        <translation>Nicht exakt: %1</translation>
    </message>
    <message>
        <source>Nothing was imported. %1</source>
        <translation>Es wurde nichts importiert. %1</translation>
    </message>
    <message>
        <source>Of one example: its columns, or a picture&apos;s height, width and channels.</source>
        <translation>Eines Beispiels: seine Spalten, oder Höhe, Breite und Kanäle eines Bildes.</translation>
    </message>
    <message>
        <source>Only a built-in trainer can load some of the weights. Export them, and load them in the script.</source>
        <translation>Nur ein eingebauter Trainer kann einen Teil der Gewichte laden. Exportieren Sie sie und laden Sie sie im Skript.</translation>
    </message>
    <message>
        <source>Opponent&apos;s checkpoint</source>
        <translation>Gegner-Checkpoint</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>Optimierer</translation>
    </message>
    <message>
        <source>Out of memory. %1</source>
        <translation>Der Speicher reicht nicht. %1</translation>
    </message>
    <message>
        <source>Out of memory. %1 (%2)</source>
        <translation>Der Speicher reicht nicht. %1 (%2)</translation>
    </message>
    <message>
        <source>Out of memory: these settings need about %1, and %2 has %3 free. %4</source>
        <translation>Der Speicher reicht nicht: Diese Einstellungen brauchen etwa %1, und auf %2 sind %3 frei. %4</translation>
    </message>
    <message>
        <source>Outscore a clumsy player from a recording of its games, without ever playing.</source>
        <translation>Einen ungeschickten Spieler allein anhand seiner Partien übertreffen, ohne je zu spielen.</translation>
    </message>
    <message>
        <source>Part of the checkpoint&apos;s data is missing.</source>
        <translation>Ein Teil der Daten des Checkpoints fehlt.</translation>
    </message>
    <message>
        <source>Passes over each rollout.</source>
        <translation>Durchgänge über jeden Rollout.</translation>
    </message>
    <message>
        <source>Patience</source>
        <translation>Geduld</translation>
    </message>
    <message>
        <source>Picks those. It is apart from the seed, so that all runs are judged on the same.</source>
        <translation>Wählt diese aus. Er ist vom Seed getrennt, damit alle Läufe an denselben Beispielen gemessen werden.</translation>
    </message>
    <message>
        <source>Picture size</source>
        <translation>Bildgröße</translation>
    </message>
    <message>
        <source>Policy as ONNX</source>
        <translation>Policy als ONNX</translation>
    </message>
    <message>
        <source>Pool size</source>
        <translation>Poolgröße</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>Genauigkeit</translation>
    </message>
    <message>
        <source>Predict one column of your own CSV or TSV table from the others.</source>
        <translation>Eine Spalte Ihrer eigenen CSV- oder TSV-Tabelle aus den anderen vorhersagen.</translation>
    </message>
    <message>
        <source>Prioritized</source>
        <translation>Priorisiert</translation>
    </message>
    <message>
        <source>Priority exponent</source>
        <translation>Prioritätsexponent</translation>
    </message>
    <message>
        <source>Reading %1 was cancelled.</source>
        <translation>Das Lesen von %1 wurde abgebrochen.</translation>
    </message>
    <message>
        <source>Reading offline data needs the HDF5 library, version 1.10 or later, and it is not installed. On Debian, run: sudo apt-get install libhdf5-dev</source>
        <translation>Zum Lesen von Offline-Daten wird die HDF5-Bibliothek ab Version 1.10 gebraucht; sie ist nicht installiert. Unter Debian: sudo apt-get install libhdf5-dev</translation>
    </message>
    <message>
        <source>Recipe: %1</source>
        <translation>Rezept: %1</translation>
    </message>
    <message>
        <source>Record every</source>
        <translation>Aufzeichnen alle</translation>
    </message>
    <message>
        <source>Recorded transitions and another run&apos;s are part of the saved state, so only a new run can change to or from them.</source>
        <translation>Aufgezeichnete Übergänge und die eines anderen Laufs gehören zum gespeicherten Zustand; nur ein neuer Lauf kann zu ihnen oder von ihnen weg wechseln.</translation>
    </message>
    <message>
        <source>Records a profiler&apos;s trace of this many iterations; 0 turns this off. The log names the file.</source>
        <translation>Zeichnet einen Profiler-Trace über so viele Iterationen auf; 0 schaltet das ab. Das Protokoll nennt die Datei.</translation>
    </message>
    <message>
        <source>Repaired the checkpoint at step %1 of &apos;%2&apos;.</source>
        <translation>Der Checkpoint bei Schritt %1 von „%2“ wurde repariert.</translation>
    </message>
    <message>
        <source>Replay of</source>
        <translation>Nachrechnung von</translation>
    </message>
    <message>
        <source>Replayed to step %1. Recorded digests that it reached on the way: %2.</source>
        <translation>Bis Schritt %1 nachgerechnet. Unterwegs erreichte aufgezeichnete Prüfsummen: %2.</translation>
    </message>
    <message>
        <source>Restored the pruned checkpoint at step %1 of &apos;%2&apos;, and pinned it.</source>
        <translation>Der bereinigte Checkpoint bei Schritt %1 von „%2“ wurde wiederhergestellt und angeheftet.</translation>
    </message>
    <message>
        <source>Rollout length</source>
        <translation>Rollout-Länge</translation>
    </message>
    <message>
        <source>Round length</source>
        <translation>Rundenlänge</translation>
    </message>
    <message>
        <source>Row %1 is the header, and what is above it is skipped.</source>
        <translation>Zeile %1 ist die Kopfzeile; was darüber steht, wird übersprungen.</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>SGD&apos;s momentum</source>
        <translation>SGD-Momentum</translation>
    </message>
    <message>
        <source>Save every</source>
        <translation>Speichern alle</translation>
    </message>
    <message>
        <source>Saves and keeps a checkpoint at each multiple of this many steps; 0 turns this off.</source>
        <translation>Speichert und behält bei jedem Vielfachen dieser Schrittzahl einen Checkpoint; 0 schaltet das ab.</translation>
    </message>
    <message>
        <source>Scales a folder&apos;s pictures to a square of this side; 0 leaves them as they are.</source>
        <translation>Skaliert die Bilder eines Ordners auf ein Quadrat dieser Seitenlänge; 0 lässt sie unverändert.</translation>
    </message>
    <message>
        <source>Scales rewards by the running deviation of the discounted return. Metrics show raw rewards.</source>
        <translation>Skaliert Belohnungen mit der laufenden Standardabweichung des diskontierten Returns. Die Metriken zeigen die rohen Belohnungen.</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>Skript</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>Seed</translation>
    </message>
    <message>
        <source>Select every</source>
        <translation>Auslese alle</translation>
    </message>
    <message>
        <source>Set data.path to a Minari data set, a D4RL file or run:REF. Only CartPole-v1 has a scripted player to record.</source>
        <translation>Setzen Sie data.path auf einen Minari-Datensatz, eine D4RL-Datei oder run:REF. Nur CartPole-v1 hat einen programmierten Spieler zum Aufzeichnen.</translation>
    </message>
    <message>
        <source>Set data.path to a table, a folder of pictures, or IDX files.</source>
        <translation>Setzen Sie data.path auf eine Tabelle, einen Ordner mit Bildern oder IDX-Dateien.</translation>
    </message>
    <message>
        <source>Settles a table whose numbers, such as 1,234, can be read either way.</source>
        <translation>Entscheidet bei einer Tabelle, deren Zahlen sich auf beide Arten lesen lassen, etwa 1,234.</translation>
    </message>
    <message>
        <source>Shifts and scales observations by their running mean and deviation.</source>
        <translation>Verschiebt und skaliert Beobachtungen mit ihrem laufenden Mittelwert und ihrer Standardabweichung.</translation>
    </message>
    <message>
        <source>Software</source>
        <translation>Software</translation>
    </message>
    <message>
        <source>Spaces</source>
        <translation>Räume</translation>
    </message>
    <message>
        <source>Split seed</source>
        <translation>Aufteilungs-Seed</translation>
    </message>
    <message>
        <source>Start from</source>
        <translation>Beginnen mit</translation>
    </message>
    <message>
        <source>Starts fresh, at step 0: %1, and all other state.</source>
        <translation>Beginnt neu, bei Schritt 0: %1 und aller übrige Zustand.</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>Steps between checkpoints; 0 turns this off. A stop and the end always save.</source>
        <translation>Schritte zwischen Checkpoints; 0 schaltet das ab. Bei einem Stopp und am Ende wird immer gespeichert.</translation>
    </message>
    <message>
        <source>Steps between evaluations; 0 turns them off. The end is evaluated too.</source>
        <translation>Schritte zwischen Auswertungen; 0 schaltet sie ab. Auch das Ende wird ausgewertet.</translation>
    </message>
    <message>
        <source>Steps between the selections of halving and pbt; 0 is a tenth of all.</source>
        <translation>Schritte zwischen den Auslesen von halving und pbt; 0 ist ein Zehntel aller Schritte.</translation>
    </message>
    <message>
        <source>Steps of each environment in one iteration.</source>
        <translation>Schritte jeder Umgebung in einer Iteration.</translation>
    </message>
    <message>
        <source>Steps of each environment in one round.</source>
        <translation>Schritte jeder Umgebung in einer Runde.</translation>
    </message>
    <message>
        <source>Steps that were cut off are left out, %1 in all, because the file does not say what they led to.</source>
        <translation>Abgebrochene Schritte werden ausgelassen, insgesamt %1, weil die Datei nicht angibt, wohin sie führten.</translation>
    </message>
    <message>
        <source>Steps to record</source>
        <translation>Aufnahmeschritte</translation>
    </message>
    <message>
        <source>Stored settings are not a flat JSON object.</source>
        <translation>Gespeicherte Einstellungen sind kein flaches JSON-Objekt.</translation>
    </message>
    <message>
        <source>Swing a pendulum up and hold it there, with a continuous torque.</source>
        <translation>Ein Pendel mit stufenlosem Drehmoment aufschwingen und oben halten.</translation>
    </message>
    <message>
        <source>Swing a two-link arm above a line in as few steps as possible.</source>
        <translation>Einen zweigliedrigen Arm in möglichst wenigen Schritten über eine Linie schwingen.</translation>
    </message>
    <message>
        <source>Swing the pendulum up after a tenth of the steps that PPO needs.</source>
        <translation>Das Pendel nach einem Zehntel der Schritte aufschwingen, die PPO braucht.</translation>
    </message>
    <message>
        <source>Tags and notes must be UTF-8 text.</source>
        <translation>Tags und Notizen müssen UTF-8-Text sein.</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>Zielwert</translation>
    </message>
    <message>
        <source>Target column</source>
        <translation>Zielspalte</translation>
    </message>
    <message>
        <source>Target entropy</source>
        <translation>Zielentropie</translation>
    </message>
    <message>
        <source>Target rate</source>
        <translation>Zielnetz-Rate</translation>
    </message>
    <message>
        <source>Target update</source>
        <translation>Zielnetz-Update</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>Aufgabe</translation>
    </message>
    <message>
        <source>Teach a drone to fly, then to swing a ball through rings. It gets better for a minute or two.</source>
        <translation>Eine Drohne lernt fliegen und schwingt einen Ball durch Ringe. Dauert ein, zwei Minuten.</translation>
    </message>
    <message>
        <source>Tell ten kinds of clothing apart in Fashion-MNIST, with a convolutional network.</source>
        <translation>Zehn Arten von Kleidung in Fashion-MNIST unterscheiden, mit einem Faltungsnetz.</translation>
    </message>
    <message>
        <source>Tensors of type %1 cannot be saved.</source>
        <translation>Tensoren vom Typ %1 können nicht gespeichert werden.</translation>
    </message>
    <message>
        <source>Test examples</source>
        <translation>Testbeispiele</translation>
    </message>
    <message>
        <source>That replays from step %1 to %2, which took %3.</source>
        <translation>Dazu wird von Schritt %1 bis %2 nachgerechnet, was ursprünglich %3 dauerte.</translation>
    </message>
    <message>
        <source>That run&apos;s replay memory is not from %1. Set env.id to its environment.</source>
        <translation>Der Replay-Speicher dieses Laufs stammt nicht aus %1. Setzen Sie env.id auf seine Umgebung.</translation>
    </message>
    <message>
        <source>The CPU has fused, and the slower reference libtorch; a GPU has graphs and the slower eager. auto goes on as the checkpoint did, or else takes the fastest. Another path gives slightly different numbers.</source>
        <translation>Die CPU hat fused und die langsamere Referenz libtorch; eine GPU hat graphs und das langsamere eager. auto macht weiter wie der Checkpoint oder nimmt sonst den schnellsten Pfad. Ein anderer Pfad ergibt leicht andere Zahlen.</translation>
    </message>
    <message>
        <source>The CUDA part %1 is from another version of Espalier.</source>
        <translation>Der CUDA-Teil %1 stammt aus einer anderen Version von Espalier.</translation>
    </message>
    <message>
        <source>The CUDA part cannot be loaded: %1.</source>
        <translation>Der CUDA-Teil kann nicht geladen werden: %1.</translation>
    </message>
    <message>
        <source>The GPU&apos;s memory in use by all processes, in bytes.</source>
        <translation>Der von allen Prozessen belegte GPU-Speicher, in Byte.</translation>
    </message>
    <message>
        <source>The GPU&apos;s temperature in °C.</source>
        <translation>Die Temperatur der GPU in °C.</translation>
    </message>
    <message>
        <source>The Huber loss of the predicted value against its target.</source>
        <translation>Der Huber-Verlust des vorhergesagten Werts gegenüber seinem Ziel.</translation>
    </message>
    <message>
        <source>The Python client cannot be written to %1: %2.</source>
        <translation>Der Python-Client kann nicht nach %1 geschrieben werden: %2.</translation>
    </message>
    <message>
        <source>The Python file that trains.</source>
        <translation>Die Python-Datei, die trainiert.</translation>
    </message>
    <message>
        <source>The Python that runs it; by default the first python3 on the PATH.</source>
        <translation>Das Python, das es ausführt; standardmäßig das erste python3 im PATH.</translation>
    </message>
    <message>
        <source>The accuracy on the data&apos;s own test set.</source>
        <translation>Die Trefferquote auf der eigenen Testmenge der Daten.</translation>
    </message>
    <message>
        <source>The bundle %1 is damaged or incomplete (%2), so nothing was imported. Copy or export it again.</source>
        <translation>Das Bundle %1 ist beschädigt oder unvollständig (%2); daher wurde nichts importiert. Kopieren oder exportieren Sie es erneut.</translation>
    </message>
    <message>
        <source>The bundle holds a checkpoint for the trainer &apos;%1&apos;, which has none.</source>
        <translation>Das Bundle enthält einen Checkpoint für den Trainer „%1“, der keine hat.</translation>
    </message>
    <message>
        <source>The bundle&apos;s checkpoint has the id of another in this workspace, so nothing was imported.</source>
        <translation>Der Checkpoint des Bundles hat die ID eines anderen in diesem Arbeitsbereich; daher wurde nichts importiert.</translation>
    </message>
    <message>
        <source>The catalog %1 cannot be used: %2.</source>
        <translation>Der Katalog %1 kann nicht verwendet werden: %2.</translation>
    </message>
    <message>
        <source>The catalog %1 is damaged (%2). It has been left as it is. Run &apos;espalier-cli recover&apos; to set it aside and rebuild it.</source>
        <translation>Der Katalog %1 ist beschädigt (%2). Er wurde nicht verändert. Führen Sie „espalier-cli recover“ aus, um ihn beiseitezulegen und neu aufzubauen.</translation>
    </message>
    <message>
        <source>The catalog is damaged: segment %1 descends from itself.</source>
        <translation>Der Katalog ist beschädigt: Segment %1 stammt von sich selbst ab.</translation>
    </message>
    <message>
        <source>The catalog is damaged: segment %1 is missing.</source>
        <translation>Der Katalog ist beschädigt: Segment %1 fehlt.</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 has been pruned. Choose one that is kept.</source>
        <translation>Der Checkpoint bei Schritt %1 wurde bereinigt. Wählen Sie einen, der behalten wurde.</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 is already here, in &apos;%2&apos;.</source>
        <translation>Der Checkpoint bei Schritt %1 ist bereits vorhanden, in „%2“.</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 is damaged, so only its digest counts.</source>
        <translation>Der Checkpoint bei Schritt %1 ist beschädigt, daher zählt nur seine Prüfsumme.</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 is damaged: %2.</source>
        <translation>Der Checkpoint bei Schritt %1 ist beschädigt: %2.</translation>
    </message>
    <message>
        <source>The checkpoint holds &apos;%1&apos;, which this trainer does not know.</source>
        <translation>Der Checkpoint enthält „%1“, was dieser Trainer nicht kennt.</translation>
    </message>
    <message>
        <source>The checkpoint lacks &apos;%1&apos;, which this trainer needs.</source>
        <translation>Dem Checkpoint fehlt „%1“, was dieser Trainer braucht.</translation>
    </message>
    <message>
        <source>The checkpoint lacks &apos;%1&apos;.</source>
        <translation>Dem Checkpoint fehlt „%1“.</translation>
    </message>
    <message>
        <source>The checkpoint lacks the policy&apos;s &apos;%1&apos;.</source>
        <translation>Dem Checkpoint fehlt „%1“ der Policy.</translation>
    </message>
    <message>
        <source>The checkpoint of &apos;%1&apos; at step %2 has been pruned.</source>
        <translation>Der Checkpoint von „%1“ bei Schritt %2 wurde bereinigt.</translation>
    </message>
    <message>
        <source>The checkpoint&apos;s replay memory holds %1 transitions, but counts %2.</source>
        <translation>Die Zahl der Übergänge im Replay-Speicher des Checkpoints ist %1, verzeichnet ist aber %2.</translation>
    </message>
    <message>
        <source>The checkpoints of &apos;%1&apos; that are always kept take %2, which exceeds its disk budget of %3. They are kept: unpin or release some, or raise checkpoint.max_bytes.</source>
        <translation>Die stets behaltenen Checkpoints von „%1“ belegen %2 und überschreiten das Speicherbudget von %3. Sie bleiben erhalten: Lösen Sie einige oder geben Sie sie frei, oder erhöhen Sie checkpoint.max_bytes.</translation>
    </message>
    <message>
        <source>The clipped surrogate loss. It stays near zero.</source>
        <translation>Der begrenzte Surrogat-Verlust. Er bleibt nahe null.</translation>
    </message>
    <message>
        <source>The column of a table that is to be predicted.</source>
        <translation>Die Spalte einer Tabelle, die vorhergesagt werden soll.</translation>
    </message>
    <message>
        <source>The critics&apos; mean squared error.</source>
        <translation>Der mittlere quadratische Fehler der Critics.</translation>
    </message>
    <message>
        <source>The cross-entropy of the predicted distribution of returns against its target.</source>
        <translation>Die Kreuzentropie der vorhergesagten Return-Verteilung gegenüber ihrem Ziel.</translation>
    </message>
    <message>
        <source>The cross-entropy, or the squared error of the standardized target, with dropout on.</source>
        <translation>Die Kreuzentropie oder der quadratische Fehler des standardisierten Ziels, mit aktivem Dropout.</translation>
    </message>
    <message>
        <source>The data has moved, and is the same as before.</source>
        <translation>Die Daten wurden verschoben und sind unverändert.</translation>
    </message>
    <message>
        <source>The data in %1 changed while the run waited to begin. Resume it to go on with the data as it is now.</source>
        <translation>Die Daten in %1 wurden geändert, während der Lauf auf seinen Beginn wartete. Setzen Sie ihn fort, um mit den jetzigen Daten weiterzumachen.</translation>
    </message>
    <message>
        <source>The data in %1 has other columns, categories, classes or gaps than before, or another target, so the checkpoint does not fit. Fork with only some of the weights.</source>
        <translation>Die Daten in %1 haben andere Spalten, Kategorien, Klassen oder Lücken als zuvor oder ein anderes Ziel, daher passt der Checkpoint nicht. Forken Sie mit nur einem Teil der Gewichte.</translation>
    </message>
    <message>
        <source>The disk is full, so %1 cannot be written.</source>
        <translation>Der Datenträger ist voll, daher kann %1 nicht geschrieben werden.</translation>
    </message>
    <message>
        <source>The environment&apos;s process</source>
        <translation>Der Prozess der Umgebung</translation>
    </message>
    <message>
        <source>The environment&apos;s process ended by itself.</source>
        <translation>Der Prozess der Umgebung hat sich selbst beendet.</translation>
    </message>
    <message>
        <source>The environment&apos;s spaces were %1 and are now %2, so the checkpoint does not fit.</source>
        <translation>Die Räume der Umgebung waren %1 und sind jetzt %2, daher passt der Checkpoint nicht.</translation>
    </message>
    <message>
        <source>The evenly spaced returns over which it predicts a distribution.</source>
        <translation>Die gleichmäßig verteilten Returns, über die eine Verteilung vorhergesagt wird.</translation>
    </message>
    <message>
        <source>The file has neither &apos;timeouts&apos; nor &apos;next_observations&apos;, so an episode that was cut off cannot be told from the next one.</source>
        <translation>Die Datei hat weder „timeouts“ noch „next_observations“, daher lässt sich eine abgebrochene Episode nicht von der nächsten unterscheiden.</translation>
    </message>
    <message>
        <source>The file of weights has no tensor &apos;%1&apos;.</source>
        <translation>Die Gewichtsdatei hat keinen Tensor „%1“.</translation>
    </message>
    <message>
        <source>The first of those, discounted.</source>
        <translation>Der erste davon, diskontiert.</translation>
    </message>
    <message>
        <source>The folder %1 cannot be made: %2.</source>
        <translation>Der Ordner %1 kann nicht angelegt werden: %2.</translation>
    </message>
    <message>
        <source>The folder %1 does not exist.</source>
        <translation>Der Ordner %1 existiert nicht.</translation>
    </message>
    <message>
        <source>The folder %1 is not here, so it runs in %2.</source>
        <translation>Der Ordner %1 ist hier nicht vorhanden, daher läuft es in %2.</translation>
    </message>
    <message>
        <source>The folder %1 is not used.</source>
        <translation>Der Ordner %1 wird nicht verwendet.</translation>
    </message>
    <message>
        <source>The folder %1 is read-only.</source>
        <translation>Der Ordner %1 ist schreibgeschützt.</translation>
    </message>
    <message>
        <source>The game to learn.</source>
        <translation>Das zu lernende Spiel.</translation>
    </message>
    <message>
        <source>The git commit was %1 and is now %2.</source>
        <translation>Der Git-Commit war %1 und ist jetzt %2.</translation>
    </message>
    <message>
        <source>The gradient&apos;s norm before clipping.</source>
        <translation>Die Norm des Gradienten vor dem Begrenzen.</translation>
    </message>
    <message>
        <source>The grid has %1 combinations, and the limit is %2. Use fewer choices, or the method random.</source>
        <translation>Das Raster hat %1 Kombinationen; die Grenze liegt bei %2. Verwenden Sie weniger Werte oder die Methode random.</translation>
    </message>
    <message>
        <source>The id of the checkpoint that init.from named.</source>
        <translation>Die ID des Checkpoints, den init.from nannte.</translation>
    </message>
    <message>
        <source>The id of the checkpoint that selfplay.opponent named.</source>
        <translation>Die ID des Checkpoints, den selfplay.opponent nannte.</translation>
    </message>
    <message>
        <source>The installed HDF5 library lacks %1, so offline data cannot be read.</source>
        <translation>Der installierten HDF5-Bibliothek fehlt %1, daher können keine Offline-Daten gelesen werden.</translation>
    </message>
    <message>
        <source>The interpreter %1 is not here, so %2 is used.</source>
        <translation>Der Interpreter %1 ist hier nicht vorhanden, daher wird %2 verwendet.</translation>
    </message>
    <message>
        <source>The interpreter that runs a Gymnasium environment; if empty, the first python3 on the PATH.</source>
        <translation>Der Interpreter, der eine Gymnasium-Umgebung ausführt; wenn leer, das erste python3 im PATH.</translation>
    </message>
    <message>
        <source>The kernel for %1 gives other numbers than the host.</source>
        <translation>Der Kernel für %1 liefert andere Zahlen als der Host.</translation>
    </message>
    <message>
        <source>The last layer gives the state&apos;s value and each action&apos;s advantage apart.</source>
        <translation>Die letzte Schicht liefert den Wert des Zustands und den Vorteil jeder Aktion getrennt.</translation>
    </message>
    <message>
        <source>The last of those, discounted.</source>
        <translation>Der letzte davon, diskontiert.</translation>
    </message>
    <message>
        <source>The learned weight of entropy against reward.</source>
        <translation>Das gelernte Gewicht der Entropie gegenüber der Belohnung.</translation>
    </message>
    <message>
        <source>The learning network picks the next action, and the target network values it.</source>
        <translation>Das lernende Netz wählt die nächste Aktion, und das Zielnetz bewertet sie.</translation>
    </message>
    <message>
        <source>The learning rate that was used.</source>
        <translation>Die verwendete Lernrate.</translation>
    </message>
    <message>
        <source>The longest time between checkpoints; 0 turns this off.</source>
        <translation>Die längste Zeit zwischen Checkpoints; 0 schaltet das ab.</translation>
    </message>
    <message>
        <source>The loss on the data&apos;s own test set.</source>
        <translation>Der Verlust auf der eigenen Testmenge der Daten.</translation>
    </message>
    <message>
        <source>The mean return of the episodes in the data: the score to beat.</source>
        <translation>Der mittlere Return der Episoden in den Daten: die Wertung, die es zu schlagen gilt.</translation>
    </message>
    <message>
        <source>The metric that scores a checkpoint.</source>
        <translation>Die Metrik, nach der ein Checkpoint gewertet wird.</translation>
    </message>
    <message>
        <source>The metric that stop.at and stop.patience watch; if empty, checkpoint.best_metric.</source>
        <translation>Die Metrik, die stop.at und stop.patience beobachten; wenn leer, checkpoint.best_metric.</translation>
    </message>
    <message>
        <source>The model has no parameter &apos;%1&apos;.</source>
        <translation>Das Modell hat keinen Parameter „%1“.</translation>
    </message>
    <message>
        <source>The most disk space for this run&apos;s checkpoints; the least valuable go first. 0 turns this off.</source>
        <translation>Der größte Speicherplatz für die Checkpoints dieses Laufs; die entbehrlichsten entfallen zuerst. 0 schaltet das ab.</translation>
    </message>
    <message>
        <source>The name &apos;%1&apos; is in use. Choose another, such as &apos;%2&apos;.</source>
        <translation>Der Name „%1“ ist vergeben. Wählen Sie einen anderen, etwa „%2“.</translation>
    </message>
    <message>
        <source>The network&apos;s inputs for a table&apos;s row.</source>
        <translation>Die Eingaben des Netzes für eine Tabellenzeile.</translation>
    </message>
    <message>
        <source>The opponent is &apos;%1&apos; at step %2.</source>
        <translation>Der Gegner ist „%1“ bei Schritt %2.</translation>
    </message>
    <message>
        <source>The pattern &apos;%1&apos; matches no weight that both have. There: %2. Here: %3.</source>
        <translation>Das Muster „%1“ passt auf kein Gewicht, das beide haben. Dort: %2. Hier: %3.</translation>
    </message>
    <message>
        <source>The pattern &apos;%1&apos; matches none of the weights: %2.</source>
        <translation>Das Muster „%1“ passt auf keines der Gewichte: %2.</translation>
    </message>
    <message>
        <source>The pictures in %1 have the shape %2, and those for training have %3. data.image_size scales all to one size.</source>
        <translation>Die Bilder in %1 haben die Form %2, die Trainingsbilder aber %3. data.image_size skaliert alle auf eine Größe.</translation>
    </message>
    <message>
        <source>The policy takes %1, and an ONNX file holds at most %2. Export it as safetensors.</source>
        <translation>Die Policy belegt %1, und eine ONNX-Datei fasst höchstens %2. Exportieren Sie sie als safetensors.</translation>
    </message>
    <message>
        <source>The policy that acts is this many rounds old. From 1 on, the CPU acts while the GPU is still learning.</source>
        <translation>Die handelnde Policy ist so viele Runden alt. Ab 1 handelt die CPU, während die GPU noch lernt.</translation>
    </message>
    <message>
        <source>The policy&apos;s action is non-finite, and so is what it led to.</source>
        <translation>Die Aktion der Policy ist nicht endlich, und ihr Ergebnis ebenso wenig.</translation>
    </message>
    <message>
        <source>The profiler cannot be started. %1</source>
        <translation>Der Profiler kann nicht gestartet werden. %1</translation>
    </message>
    <message>
        <source>The profiler wrote nothing.</source>
        <translation>Der Profiler hat nichts geschrieben.</translation>
    </message>
    <message>
        <source>The range of %1 is inverted: min is %2, and max %3.</source>
        <translation>Der Bereich von %1 ist verkehrt herum: min ist %2 und max %3.</translation>
    </message>
    <message>
        <source>The range of %1 is logarithmic, so its min must be above 0.</source>
        <translation>Der Bereich von %1 ist logarithmisch, daher muss sein min über 0 liegen.</translation>
    </message>
    <message>
        <source>The range of %1 must be like 0..1 or 1e-5..1e-2 log, not &apos;%2&apos;.</source>
        <translation>Der Bereich von %1 muss aussehen wie 0..1 oder 1e-5..1e-2 log, nicht wie „%2“.</translation>
    </message>
    <message>
        <source>The rate before its schedule is applied.</source>
        <translation>Die Lernrate, bevor ihr Verlauf angewendet wird.</translation>
    </message>
    <message>
        <source>The rate rises from zero over this many steps; 0 turns this off.</source>
        <translation>Die Lernrate steigt über so viele Schritte von null an; 0 schaltet das ab.</translation>
    </message>
    <message>
        <source>The replay does not reach the state that was recorded at step %1, so it is not exact. espalier-cli verify tells what differs.</source>
        <translation>Die Nachrechnung erreicht den bei Schritt %1 aufgezeichneten Zustand nicht und ist daher nicht exakt. espalier-cli verify zeigt, was abweicht.</translation>
    </message>
    <message>
        <source>The replay was cancelled.</source>
        <translation>Das Nachrechnen wurde abgebrochen.</translation>
    </message>
    <message>
        <source>The result of each game against those two: 1 for a win, 0 for a draw and -1 for a loss.</source>
        <translation>Das Ergebnis jeder Partie gegen diese beiden: 1 für Sieg, 0 für Remis und -1 für Niederlage.</translation>
    </message>
    <message>
        <source>The run &apos;%1&apos; has been deleted.</source>
        <translation>Der Lauf „%1“ wurde gelöscht.</translation>
    </message>
    <message>
        <source>The run failed. %1</source>
        <translation>Der Lauf ist fehlgeschlagen. %1</translation>
    </message>
    <message>
        <source>The run finishes at the first iteration boundary at or after this step. Schedules end here.</source>
        <translation>Der Lauf endet an der ersten Iterationsgrenze bei oder nach diesem Schritt. Verläufe enden hier.</translation>
    </message>
    <message>
        <source>The run that was replayed.</source>
        <translation>Der Lauf, der nachgerechnet wurde.</translation>
    </message>
    <message>
        <source>The run&apos;s data is no longer at %1. If it has moved, set data.path to its new place.</source>
        <translation>Die Daten des Laufs liegen nicht mehr in %1. Falls sie verschoben wurden, setzen Sie data.path auf den neuen Ort.</translation>
    </message>
    <message>
        <source>The script</source>
        <translation>Das Skript</translation>
    </message>
    <message>
        <source>The script did not stop within %1, so it was killed. script.stop_seconds sets that limit.</source>
        <translation>Das Skript hat nicht innerhalb von %1 gestoppt und wurde daher abgebrochen. script.stop_seconds legt diese Frist fest.</translation>
    </message>
    <message>
        <source>The script ended before its state could be saved.</source>
        <translation>Das Skript endete, bevor sein Zustand gespeichert werden konnte.</translation>
    </message>
    <message>
        <source>The script ended from within its loop at step %1. That checkpoint is of the state as it exited.</source>
        <translation>Das Skript endete bei Schritt %1 innerhalb seiner Schleife. Dieser Checkpoint enthält den Zustand beim Beenden.</translation>
    </message>
    <message>
        <source>The script ended without a loop over run.steps().</source>
        <translation>Das Skript endete ohne eine Schleife über run.steps().</translation>
    </message>
    <message>
        <source>The script has no setting &apos;%1&apos; now, so it is dropped.</source>
        <translation>Das Skript hat die Einstellung „%1“ nicht mehr, daher entfällt sie.</translation>
    </message>
    <message>
        <source>The script left its loop at step %1.</source>
        <translation>Das Skript hat seine Schleife bei Schritt %1 verlassen.</translation>
    </message>
    <message>
        <source>The script logged more than %1 at once.</source>
        <translation>Das Skript hat mehr als %1 auf einmal aufgezeichnet.</translation>
    </message>
    <message>
        <source>The script sent an array of the unknown type %1.</source>
        <translation>Das Skript hat ein Array des unbekannten Typs %1 gesendet.</translation>
    </message>
    <message>
        <source>The script&apos;s default does not fit a setting that every run has: %1</source>
        <translation>Der Standardwert des Skripts passt nicht zu einer Einstellung, die jeder Lauf hat: %1</translation>
    </message>
    <message>
        <source>The script&apos;s default for %1 is now %2, but the run keeps %3.</source>
        <translation>Der Standardwert des Skripts für %1 ist jetzt %2, aber der Lauf behält %3.</translation>
    </message>
    <message>
        <source>The script&apos;s recorded source as a folder</source>
        <translation>Aufgezeichneter Quelltext des Skripts als Ordner</translation>
    </message>
    <message>
        <source>The setting &apos;%1&apos; has no value.</source>
        <translation>Die Einstellung „%1“ hat keinen Wert.</translation>
    </message>
    <message>
        <source>The share of actions that were taken at random.</source>
        <translation>Der Anteil der zufällig gewählten Aktionen.</translation>
    </message>
    <message>
        <source>The share of each batch whose class it predicts, with dropout on.</source>
        <translation>Der Anteil jedes Batches, dessen Klasse richtig vorhergesagt wird, mit aktivem Dropout.</translation>
    </message>
    <message>
        <source>The share of each hidden layer&apos;s units that an update leaves out.</source>
        <translation>Der Anteil der Einheiten jeder verborgenen Schicht, den ein Update auslässt.</translation>
    </message>
    <message>
        <source>The share of games won against a player that moves at random.</source>
        <translation>Der Anteil gewonnener Partien gegen einen Spieler, der zufällig zieht.</translation>
    </message>
    <message>
        <source>The share of random actions at step 0.</source>
        <translation>Der Anteil zufälliger Aktionen bei Schritt 0.</translation>
    </message>
    <message>
        <source>The share of samples whose probability ratio was beyond the clip range.</source>
        <translation>Der Anteil der Stichproben, deren Wahrscheinlichkeitsverhältnis außerhalb des Clip-Bereichs lag.</translation>
    </message>
    <message>
        <source>The share of that player&apos;s actions that are random.</source>
        <translation>Der Anteil zufälliger Aktionen dieses Spielers.</translation>
    </message>
    <message>
        <source>The share of the examples that is held out, and evaluated on.</source>
        <translation>Der Anteil der Beispiele, der zurückgehalten und zum Auswerten verwendet wird.</translation>
    </message>
    <message>
        <source>The share of the last step that SGD carries on.</source>
        <translation>Der Anteil des letzten Schritts, den SGD beibehält.</translation>
    </message>
    <message>
        <source>The share of the time in which the GPU was computing, for any process, in percent.</source>
        <translation>Der Anteil der Zeit, in der die GPU für irgendeinen Prozess gerechnet hat, in Prozent.</translation>
    </message>
    <message>
        <source>The share of the validation examples whose class it predicts.</source>
        <translation>Der Anteil der Validierungsbeispiele, deren Klasse richtig vorhergesagt wird.</translation>
    </message>
    <message>
        <source>The share of the way that the target critics move in each update.</source>
        <translation>Der Anteil des Weges, den die Ziel-Critics bei jedem Update zurücklegen.</translation>
    </message>
    <message>
        <source>The share to which that falls.</source>
        <translation>Der Anteil, auf den dieser fällt.</translation>
    </message>
    <message>
        <source>The share won against one that also takes a win, and blocks a loss, that is one move away.</source>
        <translation>Der Anteil der Siege gegen einen Spieler, der zudem einen Sieg im nächsten Zug nutzt und eine solche Niederlage abwehrt.</translation>
    </message>
    <message>
        <source>The snapshot leaves out a part of %1 that was never saved.</source>
        <translation>Der Schnappschuss lässt einen Teil von %1 aus, der nie gespeichert wurde.</translation>
    </message>
    <message>
        <source>The speed of training over each window, with its evaluations and saves.</source>
        <translation>Die Trainingsgeschwindigkeit in jedem Fenster, einschließlich Auswerten und Speichern.</translation>
    </message>
    <message>
        <source>The state at step %1 was not finite, so it was not saved. Choose an earlier checkpoint.</source>
        <translation>Der Zustand bei Schritt %1 war nicht endlich und wurde daher nicht gespeichert. Wählen Sie einen früheren Checkpoint.</translation>
    </message>
    <message>
        <source>The state is beyond a checkpoint&apos;s limits: %1 in all, and %2 to list its arrays.</source>
        <translation>Der Zustand überschreitet die Grenzen eines Checkpoints: insgesamt %1, und %2 für die Liste seiner Arrays.</translation>
    </message>
    <message>
        <source>The state is non-finite already at step %1. Begin the range earlier.</source>
        <translation>Der Zustand ist schon bei Schritt %1 nicht endlich. Beginnen Sie den Bereich früher.</translation>
    </message>
    <message>
        <source>The step at which it gets there.</source>
        <translation>Der Schritt, bei dem dieser Wert erreicht ist.</translation>
    </message>
    <message>
        <source>The steps of each training episode that ended.</source>
        <translation>Die Schritte jeder beendeten Trainingsepisode.</translation>
    </message>
    <message>
        <source>The sweep &apos;%1&apos; is already %2.</source>
        <translation>Der Sweep „%1“ ist bereits %2.</translation>
    </message>
    <message>
        <source>The sweep has no setting to vary. Give it some under [space].</source>
        <translation>Der Sweep hat keine Einstellung zum Variieren. Geben Sie welche unter [space] an.</translation>
    </message>
    <message>
        <source>The system gave no random bytes for an id.</source>
        <translation>Das System hat keine Zufallsbytes für eine ID geliefert.</translation>
    </message>
    <message>
        <source>The task is classification, because &apos;%1&apos; holds only %2 different whole numbers. data.task can change that.</source>
        <translation>Die Aufgabe ist eine Klassifikation, weil „%1“ nur %2 verschiedene ganze Zahlen enthält. data.task kann das ändern.</translation>
    </message>
    <message>
        <source>The task is classification, because &apos;%1&apos; holds text. It has %2 classes.</source>
        <translation>Die Aufgabe ist eine Klassifikation, weil „%1“ Text enthält. Es gibt %2 Klassen.</translation>
    </message>
    <message>
        <source>The task is regression, because &apos;%1&apos; holds fractions or many different numbers. data.task can change that.</source>
        <translation>Die Aufgabe ist eine Regression, weil „%1“ Dezimalzahlen oder viele verschiedene Zahlen enthält. data.task kann das ändern.</translation>
    </message>
    <message>
        <source>The task to learn: a built-in one, gymnasium:Name-v1, or gymnasium:module:Name-v1.</source>
        <translation>Die zu lernende Aufgabe: eine eingebaute, gymnasium:Name-v1 oder gymnasium:module:Name-v1.</translation>
    </message>
    <message>
        <source>The total reward of each evaluation episode, played with the most likely action.</source>
        <translation>Die Gesamtbelohnung jeder Auswertungsepisode, gespielt mit der wahrscheinlichsten Aktion.</translation>
    </message>
    <message>
        <source>The total reward of each training episode that ended.</source>
        <translation>Die Gesamtbelohnung jeder beendeten Trainingsepisode.</translation>
    </message>
    <message>
        <source>The trace begins with the first iteration at or after this step.</source>
        <translation>Der Trace beginnt mit der ersten Iteration bei oder nach diesem Schritt.</translation>
    </message>
    <message>
        <source>The trace cannot be written to %1. %2</source>
        <translation>Der Trace kann nicht nach %1 geschrieben werden. %2</translation>
    </message>
    <message>
        <source>The trainer &apos;%1&apos; has no policy to export as ONNX. Export its weights as safetensors or pt.</source>
        <translation>Der Trainer „%1“ hat keine Policy für den Export als ONNX. Exportieren Sie seine Gewichte als safetensors oder pt.</translation>
    </message>
    <message>
        <source>The trainer &apos;%1&apos; has no policy to watch.</source>
        <translation>Der Trainer „%1“ hat keine Policy zum Ansehen.</translation>
    </message>
    <message>
        <source>The trainer &apos;%1&apos; needs continuous actions, and those of %2 are discrete. Use dqn or ppo.</source>
        <translation>Der Trainer „%1“ braucht kontinuierliche Aktionen, die von %2 sind aber diskret. Verwenden Sie dqn oder ppo.</translation>
    </message>
    <message>
        <source>The trainer &apos;%1&apos; needs discrete actions, and those of %2 are continuous. Use sac, ppo or bc.</source>
        <translation>Der Trainer „%1“ braucht diskrete Aktionen, die von %2 sind aber kontinuierlich. Verwenden Sie sac, ppo oder bc.</translation>
    </message>
    <message>
        <source>The trainer did not advance beyond step %1.</source>
        <translation>Der Trainer ist nicht über Schritt %1 hinausgekommen.</translation>
    </message>
    <message>
        <source>The trainer records &apos;%1&apos; without declaring it.</source>
        <translation>Der Trainer zeichnet „%1“ auf, ohne es zu deklarieren.</translation>
    </message>
    <message>
        <source>The trainer registers the state &apos;%1&apos; twice.</source>
        <translation>Der Trainer registriert den Zustand „%1“ zweimal.</translation>
    </message>
    <message>
        <source>The training loss, on the validation examples.</source>
        <translation>Der Trainingsverlust, auf den Validierungsbeispielen.</translation>
    </message>
    <message>
        <source>The transitions in the replay memory.</source>
        <translation>Die Übergänge im Replay-Speicher.</translation>
    </message>
    <message>
        <source>The two paths end %1 in different states.</source>
        <translation>Die beiden Pfade beenden %1 in verschiedenen Zuständen.</translation>
    </message>
    <message>
        <source>The value predicted for the replayed actions.</source>
        <translation>Der vorhergesagte Wert der Aktionen aus dem Replay-Speicher.</translation>
    </message>
    <message>
        <source>The value predicted for the replayed actions. If it grows past any possible return, learning has diverged.</source>
        <translation>Der vorhergesagte Wert der Aktionen aus dem Replay-Speicher. Wächst er über jeden möglichen Return hinaus, ist das Lernen divergiert.</translation>
    </message>
    <message>
        <source>The versions and the source that a Gymnasium environment ran with.</source>
        <translation>Die Versionen und der Quelltext, mit denen eine Gymnasium-Umgebung lief.</translation>
    </message>
    <message>
        <source>The weight of entropy, before it is learned.</source>
        <translation>Das Gewicht der Entropie, bevor es gelernt wird.</translation>
    </message>
    <message>
        <source>The weight of the critic&apos;s loss.</source>
        <translation>Das Gewicht des Critic-Verlusts.</translation>
    </message>
    <message>
        <source>The weight of the policy&apos;s entropy; higher explores more.</source>
        <translation>Das Gewicht der Entropie der Policy; ein höheres erkundet mehr.</translation>
    </message>
    <message>
        <source>The widths of each network&apos;s ReLU layers.</source>
        <translation>Die Breiten der ReLU-Schichten jedes Netzes.</translation>
    </message>
    <message>
        <source>The widths of the ReLU layers.</source>
        <translation>Die Breiten der ReLU-Schichten.</translation>
    </message>
    <message>
        <source>The widths of the tanh layers. The actor and the critic each have their own.</source>
        <translation>Die Breiten der tanh-Schichten. Actor und Critic haben jeweils eigene.</translation>
    </message>
    <message>
        <source>The workspace %1 cannot be created: %2.</source>
        <translation>Der Arbeitsbereich %1 kann nicht angelegt werden: %2.</translation>
    </message>
    <message>
        <source>The workspace %1 cannot be read: permission is denied.</source>
        <translation>Der Arbeitsbereich %1 kann nicht gelesen werden: Zugriff verweigert.</translation>
    </message>
    <message>
        <source>The workspace %1 holds checkpoint data, but its catalog is missing or empty. Run &apos;espalier-cli recover&apos; to rebuild it; if you have a backup of %2, put that back first.</source>
        <translation>Der Arbeitsbereich %1 enthält Checkpoint-Daten, aber sein Katalog fehlt oder ist leer. Führen Sie „espalier-cli recover“ aus, um ihn neu aufzubauen; wenn Sie eine Sicherung von %2 haben, spielen Sie diese zuerst zurück.</translation>
    </message>
    <message>
        <source>The workspace %1 is a file, not a folder.</source>
        <translation>Der Arbeitsbereich %1 ist eine Datei, kein Ordner.</translation>
    </message>
    <message>
        <source>The workspace %1 is open in another program. Close that first.</source>
        <translation>Der Arbeitsbereich %1 ist in einem anderen Programm geöffnet. Schließen Sie dieses zuerst.</translation>
    </message>
    <message>
        <source>The workspace %1 is read-only.</source>
        <translation>Der Arbeitsbereich %1 ist schreibgeschützt.</translation>
    </message>
    <message>
        <source>The workspace %1 is read-only. Make it writable, or choose another with --workspace.</source>
        <translation>Der Arbeitsbereich %1 ist schreibgeschützt. Machen Sie ihn beschreibbar, oder wählen Sie mit --workspace einen anderen.</translation>
    </message>
    <message>
        <source>The workspace %1 was written by a newer version of Espalier: it has format %2, and this version reads up to format %3. Update Espalier to open it.</source>
        <translation>Der Arbeitsbereich %1 stammt von einer neueren Version von Espalier: Er hat das Format %2, und diese Version liest bis Format %3. Aktualisieren Sie Espalier, um ihn zu öffnen.</translation>
    </message>
    <message>
        <source>There can be from 1 to %1 forks at once, and these are %2 values × %3 seeds.</source>
        <translation>Möglich sind 1 bis %1 Forks auf einmal; hier sind es %2 × %3 (Werte × Seeds).</translation>
    </message>
    <message>
        <source>There is no checkpoint %1.</source>
        <translation>Es gibt keinen Checkpoint %1.</translation>
    </message>
    <message>
        <source>There is no device &apos;%1&apos; here. %2Choose from auto, %3.</source>
        <translation>Hier gibt es kein Gerät „%1“. %2Zur Wahl stehen auto, %3.</translation>
    </message>
    <message>
        <source>There is no environment &apos;%1&apos;.</source>
        <translation>Es gibt keine Umgebung „%1“.</translation>
    </message>
    <message>
        <source>There is no export format &apos;%1&apos;.%2 Choose from %3.</source>
        <translation>Es gibt kein Exportformat „%1“.%2 Zur Wahl stehen %3.</translation>
    </message>
    <message>
        <source>There is no file %1.</source>
        <translation>Es gibt keine Datei %1.</translation>
    </message>
    <message>
        <source>There is no folder %1.</source>
        <translation>Es gibt keinen Ordner %1.</translation>
    </message>
    <message>
        <source>There is no interpreter &apos;%1&apos;. Set env.python to a Python that has Gymnasium.</source>
        <translation>Es gibt keinen Interpreter „%1“. Setzen Sie env.python auf ein Python mit Gymnasium.</translation>
    </message>
    <message>
        <source>There is no recipe &apos;%1&apos;.%2 The built-in ones are %3.</source>
        <translation>Es gibt kein Rezept „%1“.%2 Eingebaut sind %3.</translation>
    </message>
    <message>
        <source>There is no run &apos;%1&apos; in %2.%3</source>
        <translation>In %2 gibt es keinen Lauf „%1“.%3</translation>
    </message>
    <message>
        <source>There is no script &apos;%1&apos;. Set script.path to a Python file.</source>
        <translation>Es gibt kein Skript „%1“. Setzen Sie script.path auf eine Python-Datei.</translation>
    </message>
    <message>
        <source>There is no setting &apos;%1&apos;.%2</source>
        <translation>Es gibt keine Einstellung „%1“.%2</translation>
    </message>
    <message>
        <source>There is no sweep &apos;%1&apos;.</source>
        <translation>Es gibt keinen Sweep „%1“.</translation>
    </message>
    <message>
        <source>There is no trainer &apos;%1&apos;.%2 This version has: %3.</source>
        <translation>Es gibt keinen Trainer „%1“.%2 Diese Version hat: %3.</translation>
    </message>
    <message>
        <source>There is no workspace in which to look for &apos;%1&apos;.</source>
        <translation>Es gibt keinen Arbeitsbereich, in dem sich „%1“ suchen ließe.</translation>
    </message>
    <message>
        <source>There is nothing between step %1 and step %2.</source>
        <translation>Zwischen Schritt %1 und Schritt %2 liegt nichts.</translation>
    </message>
    <message>
        <source>There is nothing left to train: the checkpoint is at step %1, and steps is %2. Give it more steps.</source>
        <translation>Es bleibt nichts zu trainieren: Der Checkpoint liegt bei Schritt %1, und steps ist %2. Geben Sie dem Lauf mehr Schritte.</translation>
    </message>
    <message>
        <source>There is nothing to select: that takes 2 runs or more, and every_steps below the %1 steps of a run.</source>
        <translation>Es gibt nichts auszulesen: Dazu braucht es mindestens 2 Läufe und ein every_steps unter den %1 Schritten eines Laufs.</translation>
    </message>
    <message>
        <source>These columns are empty, and are ignored: %1.</source>
        <translation>Diese Spalten sind leer und werden ignoriert: %1.</translation>
    </message>
    <message>
        <source>These runs never report &apos;%1&apos;. They report %2.</source>
        <translation>Diese Läufe melden „%1“ nie. Sie melden %2.</translation>
    </message>
    <message>
        <source>This build has no CUDA part (%1).</source>
        <translation>Dieser Build hat keinen CUDA-Teil (%1).</translation>
    </message>
    <message>
        <source>This checkpoint holds no model to export.</source>
        <translation>Dieser Checkpoint enthält kein Modell zum Exportieren.</translation>
    </message>
    <message>
        <source>This continuation is not exact: %1.</source>
        <translation>Diese Fortsetzung ist nicht exakt: %1.</translation>
    </message>
    <message>
        <source>This machine has no NVIDIA driver.</source>
        <translation>Dieser Rechner hat keinen NVIDIA-Treiber.</translation>
    </message>
    <message>
        <source>This may differ from the evaluation in training: %1.</source>
        <translation>Das kann von der Auswertung im Training abweichen: %1.</translation>
    </message>
    <message>
        <source>This run was not made in this workspace. Its environment is run by this command:

    %1</source>
        <translation>Dieser Lauf stammt nicht aus diesem Arbeitsbereich. Seine Umgebung wird mit diesem Befehl ausgeführt:

    %1</translation>
    </message>
    <message>
        <source>This sweep cannot vary %1. Set it under [set].</source>
        <translation>Dieser Sweep kann %1 nicht variieren. Setzen Sie es unter [set].</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>Threads</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>Schwelle</translation>
    </message>
    <message>
        <source>Time: %1 s, of which %2</source>
        <translation>Zeit: %1 s, davon %2</translation>
    </message>
    <message>
        <source>Trace iterations</source>
        <translation>Trace-Iterationen</translation>
    </message>
    <message>
        <source>Training turned non-finite by step %1: %2 holds a NaN or an infinity. A lower learning rate often helps.</source>
        <translation>Das Training wurde bis Schritt %1 nicht-endlich: %2 enthält NaN oder Unendlich. Oft hilft eine niedrigere Lernrate.</translation>
    </message>
    <message>
        <source>Transitions</source>
        <translation>Übergänge</translation>
    </message>
    <message>
        <source>Transitions in one gradient update, which is one step.</source>
        <translation>Übergänge in einem Gradienten-Update, das ein Schritt ist.</translation>
    </message>
    <message>
        <source>Transitions in one gradient update.</source>
        <translation>Übergänge in einem Gradienten-Update.</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Under the new policy, %1 of the run&apos;s checkpoints (%2) go at the next save or prune.</source>
        <translation>Nach der neuen Regel entfallen beim nächsten Speichern oder Bereinigen Checkpoints des Laufs: %1 (%2).</translation>
    </message>
    <message>
        <source>Until this step it acts at random, and does not learn.</source>
        <translation>Bis zu diesem Schritt wird zufällig gehandelt und nicht gelernt.</translation>
    </message>
    <message>
        <source>Updates in a round</source>
        <translation>Updates je Runde</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>Rolle</translation>
    </message>
    <message>
        <source>Validation share</source>
        <translation>Validierungsanteil</translation>
    </message>
    <message>
        <source>Value weight</source>
        <translation>Critic-Gewicht</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Werte</translation>
    </message>
    <message>
        <source>Values are missing, %1 in all: %2.</source>
        <translation>Es fehlen Werte, insgesamt %1: %2.</translation>
    </message>
    <message>
        <source>Values that a restart went back over are left out: %1.</source>
        <translation>Werte, hinter die ein Neustart zurückging, werden ausgelassen: %1.</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>Variablen</translation>
    </message>
    <message>
        <source>Wait for connect</source>
        <translation>Frist für connect</translation>
    </message>
    <message>
        <source>Wait on Stop</source>
        <translation>Frist beim Stoppen</translation>
    </message>
    <message>
        <source>Warm-up</source>
        <translation>Aufwärmen</translation>
    </message>
    <message>
        <source>Weight decay</source>
        <translation>Gewichtsabnahme</translation>
    </message>
    <message>
        <source>Weights as safetensors</source>
        <translation>Gewichte als safetensors</translation>
    </message>
    <message>
        <source>Weights for torch.load</source>
        <translation>Gewichte für torch.load</translation>
    </message>
    <message>
        <source>What a Gymnasium environment observes and takes.</source>
        <translation>Was eine Gymnasium-Umgebung beobachtet und annimmt.</translation>
    </message>
    <message>
        <source>What came after step %1 is kept as the side branch &apos;%2&apos;.</source>
        <translation>Was nach Schritt %1 kam, bleibt als Seitenzweig „%2“ erhalten.</translation>
    </message>
    <message>
        <source>What came before step %1 is not in this workspace.</source>
        <translation>Was vor Schritt %1 kam, liegt nicht in diesem Arbeitsbereich.</translation>
    </message>
    <message>
        <source>What differs at step %1: %2.</source>
        <translation>Was bei Schritt %1 abweicht: %2.</translation>
    </message>
    <message>
        <source>What the temperature steers towards; if none, -1 for each action.</source>
        <translation>Worauf die Temperatur hinsteuert; bei none -1 je Aktion.</translation>
    </message>
    <message>
        <source>What they are compared by; if empty, the recipe&apos;s checkpoint.best_metric.</source>
        <translation>Wonach sie verglichen werden; wenn leer, checkpoint.best_metric des Rezepts.</translation>
    </message>
    <message>
        <source>What was trained from step %1 on cannot be replayed exactly: %2.</source>
        <translation>Was ab Schritt %1 trainiert wurde, lässt sich nicht exakt nachrechnen: %2.</translation>
    </message>
    <message>
        <source>Where it runs, and finds your module; if empty, the recipe&apos;s folder or else the working one.</source>
        <translation>Wo sie läuft und Ihr Modul findet; wenn leer, der Ordner des Rezepts oder sonst der Arbeitsordner.</translation>
    </message>
    <message>
        <source>Where it runs.</source>
        <translation>Wo es läuft.</translation>
    </message>
    <message>
        <source>Whether the highest or the lowest score is best.</source>
        <translation>Ob die höchste oder die niedrigste Wertung die beste ist.</translation>
    </message>
    <message>
        <source>Whether the highest or the lowest value is best.</source>
        <translation>Ob der höchste oder der niedrigste Wert der beste ist.</translation>
    </message>
    <message>
        <source>With bf16 the layers compute in 16 bits, which pays for wide ones on a GPU. Weights and checkpoints stay in 32 bits.</source>
        <translation>Mit bf16 rechnen die Schichten in 16 Bit, was sich bei breiten auf einer GPU lohnt. Gewichte und Checkpoints bleiben in 32 Bit.</translation>
    </message>
    <message>
        <source>With cpu, the environments and a copy of the policy stay there while a GPU learns.</source>
        <translation>Mit cpu bleiben die Umgebungen und eine Kopie der Policy dort, während eine GPU lernt.</translation>
    </message>
    <message>
        <source>Without data, how long a scripted player plays.</source>
        <translation>Wie lange ein programmierter Spieler spielt, wenn keine Daten angegeben sind.</translation>
    </message>
    <message>
        <source>Working folder</source>
        <translation>Arbeitsordner</translation>
    </message>
    <message>
        <source>Write a comparison like lr &lt; 1e-3, or put the words in double quotes.</source>
        <translation>Schreiben Sie einen Vergleich wie lr &lt; 1e-3, oder setzen Sie die Wörter in doppelte Anführungszeichen.</translation>
    </message>
    <message>
        <source>a block has two sizes</source>
        <translation>ein Block hat zwei Größen</translation>
    </message>
    <message>
        <source>a block is missing</source>
        <translation>ein Block fehlt</translation>
    </message>
    <message>
        <source>a block of %1 has the wrong size</source>
        <translation>ein Block von %1 hat die falsche Größe</translation>
    </message>
    <message>
        <source>a list of up to %1 whole numbers%2</source>
        <translation>eine Liste von bis zu %1 ganzen Zahlen%2</translation>
    </message>
    <message>
        <source>a metric is malformed</source>
        <translation>eine Metrik ist fehlerhaft</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>eine Zahl</translation>
    </message>
    <message>
        <source>a number%1</source>
        <translation>eine Zahl%1</translation>
    </message>
    <message>
        <source>a picture is malformed</source>
        <translation>ein Bild ist fehlerhaft</translation>
    </message>
    <message>
        <source>a point is not on its line</source>
        <translation>ein Punkt liegt nicht auf seiner Linie</translation>
    </message>
    <message>
        <source>a record belongs to no segment</source>
        <translation>ein Eintrag gehört zu keinem Segment</translation>
    </message>
    <message>
        <source>a record ends too early</source>
        <translation>ein Eintrag endet zu früh</translation>
    </message>
    <message>
        <source>a record holds an impossible value</source>
        <translation>ein Eintrag enthält einen unmöglichen Wert</translation>
    </message>
    <message>
        <source>a whole number%1</source>
        <translation>eine ganze Zahl%1</translation>
    </message>
    <message>
        <source>action</source>
        <translation>Aktion</translation>
    </message>
    <message>
        <source>an array has an unknown type or more than %1 dimensions</source>
        <translation>ein Array hat einen unbekannten Typ oder mehr als %1 Dimensionen</translation>
    </message>
    <message>
        <source>an array is larger than the limit of %1</source>
        <translation>ein Array überschreitet die Grenze von %1</translation>
    </message>
    <message>
        <source>another chunk is in the place of %1</source>
        <translation>an der Stelle von %1 liegt ein anderer Chunk</translation>
    </message>
    <message>
        <source>auto classifies by text, and by a few whole numbers.</source>
        <translation>auto klassifiziert bei Text und bei wenigen ganzen Zahlen.</translation>
    </message>
    <message>
        <source>c51.max_value must be above c51.min_value, which is %1.</source>
        <translation>c51.max_value muss über c51.min_value liegen, also über %1.</translation>
    </message>
    <message>
        <source>compute.path is %1, which does not apply to these settings on %2. Choose from auto, %3.</source>
        <translation>compute.path ist %1, was für diese Einstellungen auf %2 nicht möglich ist. Zur Wahl stehen auto, %3.</translation>
    </message>
    <message>
        <source>data.decimal is &apos;%1&apos;, and must be auto, point or comma.</source>
        <translation>data.decimal ist „%1“, muss aber auto, point oder comma sein.</translation>
    </message>
    <message>
        <source>data.image_size is %1, and must be from 0 to %2.</source>
        <translation>data.image_size ist %1, muss aber zwischen 0 und %2 liegen.</translation>
    </message>
    <message>
        <source>data.path is empty. Set it to the file or folder that holds the data.</source>
        <translation>data.path ist leer. Setzen Sie es auf die Datei oder den Ordner mit den Daten.</translation>
    </message>
    <message>
        <source>data.target is empty. Set it to the column of %1 to predict: %2.</source>
        <translation>data.target ist leer. Setzen Sie es auf die vorherzusagende Spalte von %1: %2.</translation>
    </message>
    <message>
        <source>data.task is &apos;%1&apos;, and must be auto, classification or regression.</source>
        <translation>data.task ist „%1“, muss aber auto, classification oder regression sein.</translation>
    </message>
    <message>
        <source>different: replayed from step %1, the checkpoint at step %2 is the first with another digest.</source>
        <translation>verschieden: Ab Schritt %1 nachgerechnet, ist der Checkpoint bei Schritt %2 der erste mit einer anderen Prüfsumme.</translation>
    </message>
    <message>
        <source>env.options must be like name=value other=&apos;two words&apos;, but has &apos;%1&apos;.</source>
        <translation>env.options muss aussehen wie name=wert andere=&apos;zwei Wörter&apos;, enthält aber „%1“.</translation>
    </message>
    <message>
        <source>env.spaces does not describe an environment: %1</source>
        <translation>env.spaces beschreibt keine Umgebung: %1</translation>
    </message>
    <message>
        <source>environment</source>
        <translation>Umgebung</translation>
    </message>
    <message>
        <source>environment and inference</source>
        <translation>Umgebung und Inferenz</translation>
    </message>
    <message>
        <source>evaluation</source>
        <translation>Auswertung</translation>
    </message>
    <message>
        <source>exact resume</source>
        <translation>exaktes Fortsetzen</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>fehlgeschlagen</translation>
    </message>
    <message>
        <source>finished</source>
        <translation>abgeschlossen</translation>
    </message>
    <message>
        <source>forked at step %1</source>
        <translation>geforkt bei Schritt %1</translation>
    </message>
    <message>
        <source>identical: the replay reached each recorded digest, %1 in all.</source>
        <translation>identisch: Die Nachrechnung hat jede aufgezeichnete Prüfsumme erreicht, insgesamt %1.</translation>
    </message>
    <message>
        <source>ignored</source>
        <translation>ignoriert</translation>
    </message>
    <message>
        <source>in %1 classes</source>
        <translation>in %1 Klassen</translation>
    </message>
    <message>
        <source>in %1, %2</source>
        <translation>in %1: %2</translation>
    </message>
    <message>
        <source>inference</source>
        <translation>Inferenz</translation>
    </message>
    <message>
        <source>init.load needs init.from: a safetensors file or a checkpoint.</source>
        <translation>init.load braucht init.from: eine safetensors-Datei oder einen Checkpoint.</translation>
    </message>
    <message>
        <source>input</source>
        <translation>Eingabe</translation>
    </message>
    <message>
        <source>interrupted</source>
        <translation>unterbrochen</translation>
    </message>
    <message>
        <source>it has more than the limit of %1 segments</source>
        <translation>es überschreitet die Grenze von %1 Segmenten</translation>
    </message>
    <message>
        <source>it is not text in UTF-8, UTF-16 or Windows-1252</source>
        <translation>es ist kein Text in UTF-8, UTF-16 oder Windows-1252</translation>
    </message>
    <message>
        <source>it lists a checkpoint that is not on its line</source>
        <translation>es führt einen Checkpoint auf, der nicht auf seiner Linie liegt</translation>
    </message>
    <message>
        <source>its arrays are out of order</source>
        <translation>seine Arrays stehen in falscher Reihenfolge</translation>
    </message>
    <message>
        <source>its checkpoint is not at the end of its line</source>
        <translation>sein Checkpoint liegt nicht am Ende seiner Linie</translation>
    </message>
    <message>
        <source>its chunks are out of order</source>
        <translation>seine Chunks stehen in falscher Reihenfolge</translation>
    </message>
    <message>
        <source>its data does not have its checkpoint&apos;s digest</source>
        <translation>seine Daten haben nicht die Prüfsumme seines Checkpoints</translation>
    </message>
    <message>
        <source>its digest is not the one in the catalog</source>
        <translation>seine Prüfsumme ist nicht die im Katalog</translation>
    </message>
    <message>
        <source>its manifest has the unknown version %1</source>
        <translation>sein Manifest hat die unbekannte Version %1</translation>
    </message>
    <message>
        <source>its segments do not form a line</source>
        <translation>seine Segmente bilden keine Linie</translation>
    </message>
    <message>
        <source>kernels against the host</source>
        <translation>Kernel gegen den Host</translation>
    </message>
    <message>
        <source>left out, for want of free memory</source>
        <translation>ausgelassen, mangels freien Speichers</translation>
    </message>
    <message>
        <source>metrics</source>
        <translation>Metriken</translation>
    </message>
    <message>
        <source>none or a number%1</source>
        <translation>none oder eine Zahl%1</translation>
    </message>
    <message>
        <source>none, true, false, a number, a list of whole numbers or text</source>
        <translation>none, true, false, eine Zahl, eine Liste ganzer Zahlen oder Text</translation>
    </message>
    <message>
        <source>not installed</source>
        <translation>nicht installiert</translation>
    </message>
    <message>
        <source>numbers</source>
        <translation>Zahlen</translation>
    </message>
    <message>
        <source>observation</source>
        <translation>Beobachtung</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>einer der Werte %1</translation>
    </message>
    <message>
        <source>one of %1 states</source>
        <translation>einer von %1 Zuständen</translation>
    </message>
    <message>
        <source>or every</source>
        <translation>oder alle</translation>
    </message>
    <message>
        <source>other %1</source>
        <translation>%1 geändert</translation>
    </message>
    <message>
        <source>parameters: %1; whole state: %2</source>
        <translation>Parameter: %1; gesamter Zustand: %2</translation>
    </message>
    <message>
        <source>pictures of %1 × %2 × %3</source>
        <translation>Bilder mit %1 × %2 × %3</translation>
    </message>
    <message>
        <source>ppo.minibatches is %1, but a rollout has only %2 steps (env.count × ppo.rollout_steps), and each minibatch needs at least 2.</source>
        <translation>ppo.minibatches ist %1, aber die Schrittzahl eines Rollouts ist nur %2 (env.count × ppo.rollout_steps), und jeder Minibatch braucht mindestens 2.</translation>
    </message>
    <message>
        <source>queued</source>
        <translation>eingereiht</translation>
    </message>
    <message>
        <source>random numbers</source>
        <translation>Zufallszahlen</translation>
    </message>
    <message>
        <source>replay.capacity must hold a round, which has %1 steps (env.count × train.every_steps).</source>
        <translation>replay.capacity muss eine Runde fassen, die %1 Schritte hat (env.count × train.every_steps).</translation>
    </message>
    <message>
        <source>resumed at step %1</source>
        <translation>fortgesetzt bei Schritt %1</translation>
    </message>
    <message>
        <source>running</source>
        <translation>aktiv</translation>
    </message>
    <message>
        <source>saved step %1</source>
        <translation>Schritt %1 gespeichert</translation>
    </message>
    <message>
        <source>saved step %1, since damaged</source>
        <translation>Schritt %1 gespeichert, inzwischen beschädigt</translation>
    </message>
    <message>
        <source>saved step %1, since pruned</source>
        <translation>Schritt %1 gespeichert, inzwischen bereinigt</translation>
    </message>
    <message>
        <source>saving</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>script.env must be like NAME=value OTHER=&apos;two words&apos;, but has &apos;%1&apos;.</source>
        <translation>script.env muss aussehen wie NAME=Wert ANDERE=&apos;zwei Wörter&apos;, enthält aber „%1“.</translation>
    </message>
    <message>
        <source>shuffling</source>
        <translation>Mischen</translation>
    </message>
    <message>
        <source>something follows its end</source>
        <translation>nach seinem Ende folgt noch etwas</translation>
    </message>
    <message>
        <source>speed, %1 environments</source>
        <translation>Geschwindigkeit, %1 Umgebungen</translation>
    </message>
    <message>
        <source>started at step %1</source>
        <translation>gestartet bei Schritt %1</translation>
    </message>
    <message>
        <source>step %1 was not finite, and was not saved</source>
        <translation>Schritt %1 war nicht endlich und wurde nicht gespeichert</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>gestoppt</translation>
    </message>
    <message>
        <source>target</source>
        <translation>Ziel</translation>
    </message>
    <message>
        <source>text</source>
        <translation>Text</translation>
    </message>
    <message>
        <source>the catalog does not know chunk %1</source>
        <translation>der Katalog kennt Chunk %1 nicht</translation>
    </message>
    <message>
        <source>the chunk at byte %1 does not match its hash</source>
        <translation>der Chunk bei Byte %1 passt nicht zu seinem Hash</translation>
    </message>
    <message>
        <source>the chunk at byte %1 has a broken header</source>
        <translation>der Chunk bei Byte %1 hat einen defekten Kopf</translation>
    </message>
    <message>
        <source>the chunk at byte %1 is beyond the limit of %2</source>
        <translation>der Chunk bei Byte %1 überschreitet die Grenze von %2</translation>
    </message>
    <message>
        <source>the chunk at byte %1 is cut short</source>
        <translation>der Chunk bei Byte %1 ist abgeschnitten</translation>
    </message>
    <message>
        <source>the data in %1 has changed since the checkpoint</source>
        <translation>die Daten in %1 wurden seit dem Checkpoint geändert</translation>
    </message>
    <message>
        <source>the environment did not repeat its episodes from their seeds and actions, so they start again</source>
        <translation>die Umgebung hat ihre Episoden aus deren Seeds und Aktionen nicht reproduziert, daher beginnen sie neu</translation>
    </message>
    <message>
        <source>the environment ran with %1 and now runs with %2</source>
        <translation>die Umgebung lief mit %1 und läuft jetzt mit %2</translation>
    </message>
    <message>
        <source>the gradient of %1</source>
        <translation>der Gradient von %1</translation>
    </message>
    <message>
        <source>the record of the script&apos;s source has a path that leads elsewhere</source>
        <translation>die Aufzeichnung des Skript-Quelltexts enthält einen Pfad, der nach außerhalb führt</translation>
    </message>
    <message>
        <source>the record of the script&apos;s source is malformed: %1</source>
        <translation>die Aufzeichnung des Skript-Quelltexts ist fehlerhaft: %1</translation>
    </message>
    <message>
        <source>training</source>
        <translation>Training</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true oder false</translation>
    </message>
    <message>
        <source>under a second</source>
        <translation>weniger als eine Sekunde</translation>
    </message>
    <message>
        <source>update</source>
        <translation>Update</translation>
    </message>
    <message>
        <source>with a number to predict</source>
        <translation>mit einer Zahl als Ziel</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is saved and stopped. %2</source>
        <translation>„%1“ ist gespeichert und gestoppt. %2</translation>
    </message>
    <message>
        <source>The background process ended before it took the work. %1 may say why.</source>
        <translation>Der Hintergrundprozess endete, bevor er die Arbeit übernahm. Der Grund steht vielleicht in %1.</translation>
    </message>
    <message>
        <source>1,000</source>
        <translation>1 000</translation>
    </message>
    <message>
        <source>%1 The job keeps its results, and tries again.</source>
        <translation>%1 Der Job behält seine Ergebnisse und versucht es erneut.</translation>
    </message>
    <message>
        <source>%1 has not answered in %2.</source>
        <translation>%1 hat nach %2 nicht geantwortet.</translation>
    </message>
    <message>
        <source>%1 is damaged: %2.</source>
        <translation>%1 ist beschädigt: %2.</translation>
    </message>
    <message>
        <source>%1 is from another version of Espalier. Use the same one here and on the nodes.</source>
        <translation>%1 stammt von einer anderen Version von Espalier. Verwenden Sie hier und auf den Knoten dieselbe.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has been continued on both sides. This side&apos;s line is the branch &apos;%2&apos; there.</source>
        <translation>„%1“ wurde auf beiden Seiten fortgesetzt. Die Linie dieser Seite ist dort der Zweig „%2“.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is Slurm&apos;s job %2.</source>
        <translation>„%1“ ist der Slurm-Job %2.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not another workspace than %2. Name the folder to copy to.</source>
        <translation>„%1“ ist kein anderer Arbeitsbereich als %2. Nennen Sie den Zielordner.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is still training, so its copy ends at step %2.</source>
        <translation>„%1“ trainiert noch, daher endet die Kopie bei Schritt %2.</translation>
    </message>
    <message>
        <source>&apos;%1&apos;: %2 It was not copied.</source>
        <translation>„%1“: %2 Er wurde nicht kopiert.</translation>
    </message>
    <message>
        <source>A folder that this machine and the nodes see under the same path.</source>
        <translation>Ein Ordner, den dieser Rechner und die Knoten unter demselben Pfad sehen.</translation>
    </message>
    <message>
        <source>A job needs a shared folder, which this machine and the nodes both see. Name one (--shared).</source>
        <translation>Ein Job braucht einen gemeinsamen Ordner, den dieser Rechner und die Knoten sehen. Nennen Sie einen (--shared).</translation>
    </message>
    <message>
        <source>Another run is called &apos;%1&apos; there, so this one is &apos;%2&apos;.</source>
        <translation>Dort heißt ein anderer Lauf „%1“, daher heißt dieser „%2“.</translation>
    </message>
    <message>
        <source>Any others, such as --mem=8G --account=lab.</source>
        <translation>Beliebige weitere, etwa --mem=8G --account=lab.</translation>
    </message>
    <message>
        <source>Ask for more with sbatch&apos;s option --mem.</source>
        <translation>Fordern Sie mit der sbatch-Option --mem mehr an.</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPUs</translation>
    </message>
    <message>
        <source>If empty, the cluster&apos;s default.</source>
        <translation>Wenn leer, die Vorgabe des Clusters.</translation>
    </message>
    <message>
        <source>It has written no log. Do the nodes see %1?</source>
        <translation>Er hat kein Protokoll geschrieben. Sehen die Knoten %1?</translation>
    </message>
    <message>
        <source>It is saved, and goes back into the queue.</source>
        <translation>Er ist gespeichert und kehrt in die Warteschlange zurück.</translation>
    </message>
    <message>
        <source>It waits in Slurm&apos;s queue: %1.</source>
        <translation>Er wartet in der Warteschlange von Slurm: %1.</translation>
    </message>
    <message>
        <source>It was killed by signal %1.</source>
        <translation>Er wurde durch Signal %1 beendet.</translation>
    </message>
    <message>
        <source>Its exit status was %1.</source>
        <translation>Sein Exit-Status war %1.</translation>
    </message>
    <message>
        <source>Job %1 has ended as %2.</source>
        <translation>Job %1 endete als %2.</translation>
    </message>
    <message>
        <source>Job %1 has ended without a word, and Slurm no longer knows how.</source>
        <translation>Job %1 endete ohne Meldung, und Slurm weiß nicht mehr, wie.</translation>
    </message>
    <message>
        <source>Job %1 was cancelled in Slurm.</source>
        <translation>Job %1 wurde in Slurm abgebrochen.</translation>
    </message>
    <message>
        <source>Job %1 was given up. Its folder was %2.</source>
        <translation>Job %1 wurde aufgegeben. Sein Ordner war %2.</translation>
    </message>
    <message>
        <source>New runs: %1. Runs moved forward: %2. Sweeps: %3. Metric points: %4. Checkpoints: %5, with %6 of new data.</source>
        <translation>Neue Läufe: %1. Weitergeführte Läufe: %2. Sweeps: %3. Metrikpunkte: %4. Checkpoints: %5, mit %6 neuen Daten.</translation>
    </message>
    <message>
        <source>Nothing to copy.</source>
        <translation>Nichts zu kopieren.</translation>
    </message>
    <message>
        <source>Of one turn, as minutes, H:MM:SS or D-H. Then the job saves, and queues again.</source>
        <translation>Für einen Durchgang, als Minuten, H:MM:SS oder D-H. Dann speichert der Job und reiht sich neu ein.</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>Program</source>
        <translation>Programm</translation>
    </message>
    <message>
        <source>Runs left out because they were deleted there: %1. --undelete brings them back.</source>
        <translation>Ausgelassene Läufe, weil sie dort gelöscht wurden: %1. --undelete holt sie zurück.</translation>
    </message>
    <message>
        <source>Shared folder</source>
        <translation>Gemeinsamer Ordner</translation>
    </message>
    <message>
        <source>Slurm cannot be reached: %1</source>
        <translation>Slurm ist nicht erreichbar: %1</translation>
    </message>
    <message>
        <source>Slurm cannot use a folder with a backslash or a line break in its path.</source>
        <translation>Slurm kann keinen Ordner verwenden, dessen Pfad einen Backslash oder Zeilenumbruch enthält.</translation>
    </message>
    <message>
        <source>Slurm does not let the job requeue itself, so resume the run by hand: %1</source>
        <translation>Slurm erlaubt dem Job nicht, sich neu einzureihen; setzen Sie den Lauf daher von Hand fort: %1</translation>
    </message>
    <message>
        <source>Slurm has refused the job:
%1</source>
        <translation>Slurm hat den Job abgelehnt:
%1</translation>
    </message>
    <message>
        <source>Slurm&apos;s %1 is not on the PATH. Use Espalier on a machine that can submit jobs.</source>
        <translation>Das Slurm-Programm %1 ist nicht im PATH. Verwenden Sie Espalier auf einem Rechner, der Jobs einreichen kann.</translation>
    </message>
    <message>
        <source>The checkpoint %1 has another digest in %2.</source>
        <translation>Der Checkpoint %1 hat in %2 eine andere Prüfsumme.</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 cannot be fetched: %2.</source>
        <translation>Der Checkpoint bei Schritt %1 kann nicht geholt werden: %2.</translation>
    </message>
    <message>
        <source>The checkpoint of &apos;%1&apos; at step %2 has not been copied to this workspace. Sync it without --results-only, or name a step, as in %1@STEP.</source>
        <translation>Der Checkpoint von „%1“ bei Schritt %2 wurde nicht in diesen Arbeitsbereich kopiert. Gleichen Sie ohne --results-only ab, oder nennen Sie einen Schritt, wie in %1@STEP.</translation>
    </message>
    <message>
        <source>The end of %1:
%2</source>
        <translation>Das Ende von %1:
%2</translation>
    </message>
    <message>
        <source>The job&apos;s folder %1 cannot be made: %2.</source>
        <translation>Der Ordner %1 des Jobs kann nicht angelegt werden: %2.</translation>
    </message>
    <message>
        <source>The job&apos;s folder %1 cannot be reached.</source>
        <translation>Der Ordner %1 des Jobs ist nicht erreichbar.</translation>
    </message>
    <message>
        <source>The name &apos;%1&apos; is in use there, so this sweep is &apos;%2&apos;.</source>
        <translation>Der Name „%1“ ist dort vergeben, daher heißt dieser Sweep „%2“.</translation>
    </message>
    <message>
        <source>The sweep &apos;%1&apos; has been continued on both sides. It stays as it is there, and this side&apos;s runs stand beside it.</source>
        <translation>Der Sweep „%1“ wurde auf beiden Seiten fortgesetzt. Er bleibt dort, wie er ist, und die Läufe dieser Seite stehen daneben.</translation>
    </message>
    <message>
        <source>The sync was stopped. What it has copied stays, and another one goes on from there.</source>
        <translation>Der Abgleich wurde gestoppt. Das Kopierte bleibt, und der nächste macht dort weiter.</translation>
    </message>
    <message>
        <source>The time limit came before the first step. Give the job more time.</source>
        <translation>Das Zeitlimit kam vor dem ersten Schritt. Geben Sie dem Job mehr Zeit.</translation>
    </message>
    <message>
        <source>The time limit must be minutes, M:SS, H:MM:SS, D-H or D-H:MM, not &apos;%1&apos;.</source>
        <translation>Das Zeitlimit muss Minuten, M:SS, H:MM:SS, D-H oder D-H:MM sein, nicht „%1“.</translation>
    </message>
    <message>
        <source>There is no folder %1. Make it, where the nodes see it too.</source>
        <translation>Es gibt keinen Ordner %1. Legen Sie ihn dort an, wo auch die Knoten ihn sehen.</translation>
    </message>
    <message>
        <source>There is no workspace in %1, so there is nothing to copy.</source>
        <translation>In %1 gibt es keinen Arbeitsbereich, also nichts zu kopieren.</translation>
    </message>
    <message>
        <source>This command is for Slurm to run. To submit a run, give it --device slurm.</source>
        <translation>Diesen Befehl führt Slurm aus. Um einen Lauf einzureichen, geben Sie --device slurm an.</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>Zeitlimit</translation>
    </message>
    <message>
        <source>Training &apos;%1&apos; on %2 from step %3.</source>
        <translation>„%1“ trainiert auf %2 ab Schritt %3.</translation>
    </message>
    <message>
        <source>With 0, the run trains on the CPU.</source>
        <translation>Mit 0 trainiert der Lauf auf der CPU.</translation>
    </message>
    <message>
        <source>a part of it is missing from %1</source>
        <translation>ein Teil davon fehlt in %1</translation>
    </message>
    <message>
        <source>it is not a job&apos;s file</source>
        <translation>es ist keine Datei eines Jobs</translation>
    </message>
    <message>
        <source>sbatch options</source>
        <translation>sbatch-Optionen</translation>
    </message>
    <message>
        <source>sbatch&apos;s option %1 cannot be used: a run is one job on this cluster, which can be requeued and writes to its own folder.</source>
        <translation>Die sbatch-Option %1 ist nicht möglich: Ein Lauf ist ein Job auf diesem Cluster, der neu eingereiht werden kann und in seinen eigenen Ordner schreibt.</translation>
    </message>
    <message>
        <source>sbatch&apos;s options must be like --mem=8G --account=lab, not &apos;%1&apos;.</source>
        <translation>Die sbatch-Optionen müssen aussehen wie --mem=8G --account=lab, nicht „%1“.</translation>
    </message>
    <message>
        <source>a checkpoint has no run</source>
        <translation>ein Checkpoint hat keinen Lauf</translation>
    </message>
    <message>
        <source>a pack&apos;s size in use is wrong</source>
        <translation>die belegte Größe eines Packs ist falsch</translation>
    </message>
    <message>
        <source>a run has lost its segment</source>
        <translation>ein Lauf hat sein Segment verloren</translation>
    </message>
    <message>
        <source>The nodes&apos; path of espalier-cli, if it is not the same as here.</source>
        <translation>Der Pfad von espalier-cli auf den Knoten, falls er ein anderer ist als hier.</translation>
    </message>
    <message>
        <source>%1 is too old: it has compute capability %2.%3, and CUDA 13 needs 7.5 or later.</source>
        <translation>%1 ist zu alt: Die Karte hat Compute Capability %2.%3, und CUDA 13 braucht 7.5 oder neuer.</translation>
    </message>
    <message>
        <source>%1 steps/s with %2</source>
        <translation>%1 Schritte/s mit %2</translation>
    </message>
    <message>
        <source>A copy on a second stream does not wait for the work before it.</source>
        <translation>Eine Kopie auf einem zweiten Stream wartet nicht auf die Arbeit davor.</translation>
    </message>
    <message>
        <source>Balance 4,096 poles at once, which is enough work to fill a GPU.</source>
        <translation>4096 Stäbe zugleich balancieren: genug Arbeit, um eine GPU auszulasten.</translation>
    </message>
    <message>
        <source>In %1, %2 differs by more than rounding from LibTorch&apos;s on the CPU.</source>
        <translation>In %1 weicht %2 um mehr als Rundungsfehler von LibTorch auf der CPU ab.</translation>
    </message>
    <message>
        <source>It trains on the CPU, because the built-in trainers cannot use %1. %2</source>
        <translation>Trainiert wird auf der CPU, weil die eingebauten Trainer %1 nicht nutzen können. %2</translation>
    </message>
    <message>
        <source>Its kernels take at most %1 hidden layers.</source>
        <translation>Seine Kernel erlauben höchstens %1 verborgene Schichten.</translation>
    </message>
    <message>
        <source>Its kernels take at most %1 updates in an iteration, and %2 samples over all epochs.</source>
        <translation>Seine Kernel erlauben höchstens %1 Updates je Iteration und %2 Beispiele über alle Epochen.</translation>
    </message>
    <message>
        <source>The CPU has fused, and the slower reference libtorch; a GPU has fused, and the slower graphs and eager. auto goes on as the checkpoint did, or else takes the fastest. Another path gives slightly different numbers.</source>
        <translation>Die CPU hat fused und die langsamere Referenz libtorch; eine GPU hat fused und die langsameren graphs und eager. auto macht weiter wie der Checkpoint oder nimmt sonst den schnellsten Pfad. Ein anderer Pfad ergibt leicht andere Zahlen.</translation>
    </message>
    <message>
        <source>The NVIDIA driver is too old: it supports CUDA %1, and CUDA 13 needs driver 580 or later.</source>
        <translation>Der NVIDIA-Treiber ist zu alt: Er unterstützt CUDA %1, und CUDA 13 braucht Treiber 580 oder neuer.</translation>
    </message>
    <message>
        <source>The built-in trainers cannot use %1. %2</source>
        <translation>Die eingebauten Trainer können %1 nicht nutzen. %2</translation>
    </message>
    <message>
        <source>The network needs %1 of shared memory, and a block on this GPU has %2. A narrower model.hidden would fit.</source>
        <translation>Das Netz braucht %1 Shared Memory, und ein Block auf dieser GPU hat %2. Ein schmaleres model.hidden würde passen.</translation>
    </message>
    <message>
        <source>There can be from 1 to %1 runs at once, and these are %2.</source>
        <translation>Möglich sind 1 bis %1 Läufe auf einmal, und dies sind %2.</translation>
    </message>
    <message>
        <source>Two equal runs of %1 end in different states.</source>
        <translation>Zwei gleiche Läufe von %1 enden in verschiedenen Zuständen.</translation>
    </message>
    <message>
        <source>compute.path is %1, which %2 cannot take. %3</source>
        <translation>compute.path ist %1, was auf %2 nicht möglich ist. %3</translation>
    </message>
    <message>
        <source>left out, because it would take too long</source>
        <translation>ausgelassen, weil es zu lange dauern würde</translation>
    </message>
    <message>
        <source>priorities</source>
        <translation>Prioritäten</translation>
    </message>
    <message>
        <source>It takes the slower path &apos;%1&apos;, because %2 cannot take &apos;%3&apos;: %4</source>
        <translation>Der langsamere Pfad „%1“ wird verwendet, weil „%3“ auf %2 nicht möglich ist: %4</translation>
    </message>
    <message>
        <source>It takes the slower path &apos;%1&apos;, because &apos;%2&apos; failed its test on %3: %4</source>
        <translation>Der langsamere Pfad „%1“ wird verwendet, weil „%2“ den Test auf %3 nicht bestanden hat: %4</translation>
    </message>
    <message>
        <source>%1
Of the %2 forks, the first %3 are submitted, and go on.</source>
        <translation>%1
Von den %2 Forks sind die ersten %3 eingereicht und laufen weiter.</translation>
    </message>
    <message>
        <source>%1 needs too many tries to match &apos;%2&apos;. Use a simpler regular expression.</source>
        <translation>%1 braucht zu viele Versuche für den Abgleich mit „%2“. Verwenden Sie einen einfacheren regulären Ausdruck.</translation>
    </message>
    <message>
        <source>A process cannot be started: %1.</source>
        <translation>Ein Prozess kann nicht gestartet werden: %1.</translation>
    </message>
    <message>
        <source>No thread could be started for it. %1</source>
        <translation>Dafür konnte kein Thread gestartet werden. %1</translation>
    </message>
    <message>
        <source>The end of &apos;%1&apos; could not be reported. %2</source>
        <translation>Das Ende von „%1“ konnte nicht gemeldet werden. %2</translation>
    </message>
    <message>
        <source>The interpreter %1 cannot be run: %2. Set %3 to a Python 3.9 or later.</source>
        <translation>Der Interpreter %1 kann nicht ausgeführt werden: %2. Setzen Sie %3 auf ein Python ab 3.9.</translation>
    </message>
    <message>
        <source>The program %1 cannot be run: %2.</source>
        <translation>Das Programm %1 kann nicht ausgeführt werden: %2.</translation>
    </message>
    <message>
        <source>The run that trained step %1 has been deleted, so no run would list the pin. Fork there instead.</source>
        <translation>Der Lauf, der Schritt %1 trainiert hat, wurde gelöscht; kein Lauf würde den angehefteten Checkpoint auflisten. Forken Sie stattdessen dort.</translation>
    </message>
    <message>
        <source>The working folder %1 does not exist. Set %2.</source>
        <translation>Der Arbeitsordner %1 existiert nicht. Setzen Sie %2.</translation>
    </message>
    <message>
        <source>%1 differs after the resume, through something that Python cannot see, such as a library&apos;s own state, a thread, or a generator without a seed</source>
        <translation>%1 weicht nach dem Fortsetzen ab, durch etwas, das Python nicht sieht, etwa den eigenen Zustand einer Bibliothek, einen Thread oder einen Generator ohne Seed</translation>
    </message>
    <message>
        <source>%1 is %2 at step %3, but was %4 when that step was first trained</source>
        <translation>%1 ist bei Schritt %3 %2, war aber %4, als dieser Schritt zuerst trainiert wurde</translation>
    </message>
    <message>
        <source>A resume is not exact.</source>
        <translation>Eine Fortsetzung ist nicht exakt.</translation>
    </message>
    <message>
        <source>Cause: %1.</source>
        <translation>Ursache: %1.</translation>
    </message>
    <message>
        <source>Only a script needs this test. The built-in trainers always resume exactly.</source>
        <translation>Nur ein Skript braucht diesen Test. Die eingebauten Trainer setzen immer exakt fort.</translation>
    </message>
    <message>
        <source>The checkpoint&apos;s description of its weights is malformed: %1</source>
        <translation>Die Beschreibung der Gewichte im Checkpoint ist fehlerhaft: %1</translation>
    </message>
    <message>
        <source>The resume at step %1 is exact: at step %2 it has the straight run&apos;s bits.</source>
        <translation>Die Fortsetzung bei Schritt %1 ist exakt: Bei Schritt %2 hat sie die Bits des durchgehenden Laufs.</translation>
    </message>
    <message>
        <source>The resume failed. %1</source>
        <translation>Die Fortsetzung ist fehlgeschlagen. %1</translation>
    </message>
    <message>
        <source>The script failed. %1</source>
        <translation>Das Skript ist fehlgeschlagen. %1</translation>
    </message>
    <message>
        <source>The script left its loop at step %1, before there was anything to resume.</source>
        <translation>Das Skript hat seine Schleife bei Schritt %1 verlassen, bevor es etwas fortzusetzen gab.</translation>
    </message>
    <message>
        <source>The script&apos;s memory could not be read while its state was saved.</source>
        <translation>Der Speicher des Skripts ließ sich beim Sichern seines Zustands nicht lesen.</translation>
    </message>
    <message>
        <source>The test needs two iterations before the run&apos;s last one, and an iteration takes %1 steps. Give it more steps.</source>
        <translation>Der Test braucht zwei Iterationen vor der letzten des Laufs, und eine Iteration umfasst %1 Schritte. Geben Sie ihm mehr Schritte.</translation>
    </message>
    <message>
        <source>The test was cancelled.</source>
        <translation>Der Test wurde abgebrochen.</translation>
    </message>
    <message>
        <source>The weight &apos;%1&apos; has the type %2, which this format cannot hold.</source>
        <translation>Das Gewicht „%1“ hat den Typ %2, den dieses Format nicht aufnehmen kann.</translation>
    </message>
    <message>
        <source>The replay does not reach the state that was recorded at step %1, so it is not exact: %2.</source>
        <translation>Das Nachrechnen erreicht nicht den Zustand, der bei Schritt %1 aufgezeichnet wurde, und ist daher nicht exakt: %2.</translation>
    </message>
    <message>
        <source>%1 and %2 both hold &apos;%3&apos;.</source>
        <translation>%1 und %2 enthalten beide „%3“.</translation>
    </message>
    <message>
        <source>%1 and %2 look like the training and the test set, and not like classes. Give each of them a folder of pictures for each class.</source>
        <translation>%1 und %2 sehen wie Trainings- und Testmenge aus, nicht wie Klassen. Legen Sie in beiden für jede Klasse einen Ordner mit Bildern an.</translation>
    </message>
    <message>
        <source>%1 cannot be read as a table: %2. If it is one, set data.encoding to its encoding.</source>
        <translation>%1 lässt sich nicht als Tabelle lesen: %2. Falls es eine ist, setzen Sie data.encoding auf ihre Kodierung.</translation>
    </message>
    <message>
        <source>%1 has no column &apos;%2&apos;. Without a header, its columns are numbered from 1 to %3.</source>
        <translation>%1 hat keine Spalte „%2“. Ohne Kopfzeile sind die Spalten von 1 bis %3 nummeriert.</translation>
    </message>
    <message>
        <source>%1 has only one column. A table needs inputs and a target, with commas, semicolons, tabs or spaces between them.</source>
        <translation>%1 hat nur eine Spalte. Eine Tabelle braucht Eingaben und ein Ziel, getrennt durch Kommas, Semikolons, Tabulatoren oder Leerzeichen.</translation>
    </message>
    <message>
        <source>%1 is not a PNG, JPEG, WebP or BMP picture. Convert or remove it.</source>
        <translation>%1 ist kein PNG-, JPEG-, WebP- oder BMP-Bild. Wandeln Sie es um oder entfernen Sie es.</translation>
    </message>
    <message>
        <source>%1 is not an index of safetensors shards: it has no weight_map.</source>
        <translation>%1 ist kein Index von safetensors-Teilen: weight_map fehlt.</translation>
    </message>
    <message>
        <source>%1 is not in UTF-8, so it is read as Windows-1252. If it is in another encoding, set data.encoding, as in data.encoding=gbk.</source>
        <translation>%1 ist nicht in UTF-8 und wird daher als Windows-1252 gelesen. Hat die Datei eine andere Kodierung, setzen Sie data.encoding, etwa data.encoding=gbk.</translation>
    </message>
    <message>
        <source>%1 says that %2 holds &apos;%3&apos;, but it does not.</source>
        <translation>Laut %1 enthält %2 „%3“, doch das stimmt nicht.</translation>
    </message>
    <message>
        <source>%1, row %2: column &apos;%3&apos; holds numbers, but &apos;%4&apos; is not one. Correct it, leave it empty, or name the column in data.categorical or data.ignore.</source>
        <translation>%1, Zeile %2: Die Spalte „%3“ enthält Zahlen, aber „%4“ ist keine. Korrigieren oder leeren Sie das Feld, oder nennen Sie die Spalte in data.categorical oder data.ignore.</translation>
    </message>
    <message>
        <source>%1, row %2: columns %3 and %4 are both named &apos;%5&apos;. Rename one or, if that row is data, set data.header to no.</source>
        <translation>%1, Zeile %2: Die Spalten %3 und %4 heißen beide „%5“. Benennen Sie eine um oder setzen Sie data.header auf no, falls diese Zeile Daten enthält.</translation>
    </message>
    <message>
        <source>%1, row %2: most rows have %3 fields, and this row has %4.</source>
        <translation>%1, Zeile %2: Die meisten Zeilen haben %3 Felder, diese hat %4.</translation>
    </message>
    <message>
        <source>%1, row %2: the first row looks like data, not like a header: %3. Set data.header to no, and data.target to a column&apos;s number. If it is the header, set data.header to yes.</source>
        <translation>%1, Zeile %2: Die erste Zeile sieht nach Daten aus, nicht nach einer Kopfzeile: %3. Setzen Sie data.header auf no und data.target auf die Nummer einer Spalte. Ist sie doch die Kopfzeile, setzen Sie data.header auf yes.</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; cannot be read. It is damaged, compressed with something other than gzip, or in a format that is newer than the installed HDF5 %3.%4, as h5py writes with libver=&apos;latest&apos;.</source>
        <translation>%1: „%2“ lässt sich nicht lesen. Es ist beschädigt, anders als mit gzip komprimiert oder in einem Format, das neuer ist als das installierte HDF5 %3.%4, wie h5py es mit libver=&apos;latest&apos; schreibt.</translation>
    </message>
    <message>
        <source>%1: a key is longer than %2 bytes, which is the limit.</source>
        <translation>%1: Ein Schlüssel ist länger als %2 Bytes, was die Grenze ist.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is the target of a regression, so it cannot be in data.categorical.</source>
        <translation>„%1“ ist das Ziel einer Regression und kann daher nicht in data.categorical stehen.</translation>
    </message>
    <message>
        <source>A safetensors file, an index of its shards, or a checkpoint such as base@best, whose weights a new run begins with.</source>
        <translation>Eine safetensors-Datei, ein Index ihrer Teile oder ein Checkpoint wie base@best, mit dessen Gewichten ein neuer Lauf beginnt.</translation>
    </message>
    <message>
        <source>A table&apos;s columns that hold categories although they look like numbers or identifiers, with commas between them.</source>
        <translation>Spalten einer Tabelle, die Kategorien enthalten, obwohl sie wie Zahlen oder Kennungen aussehen, durch Kommas getrennt.</translation>
    </message>
    <message>
        <source>A table&apos;s encoding, such as gbk or shift_jis. auto reads UTF-8, UTF-16 and Windows-1252.</source>
        <translation>Die Kodierung einer Tabelle, etwa gbk oder shift_jis. auto liest UTF-8, UTF-16 und Windows-1252.</translation>
    </message>
    <message>
        <source>Another program, perhaps on another machine, keeps %1 locked. Close it and try again.</source>
        <translation>Ein anderes Programm, vielleicht auf einem anderen Rechner, hält %1 gesperrt. Schließen Sie es und versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>Categorical columns</source>
        <translation>Kategoriale Spalten</translation>
    </message>
    <message>
        <source>Classes: %1.</source>
        <translation>Klassen: %1.</translation>
    </message>
    <message>
        <source>Column &apos;%1&apos; has more digits than the network&apos;s 32-bit numbers hold, so values that are up to %2 apart become one. Subtract %3 from the column, or name it in data.ignore.</source>
        <translation>Die Spalte „%1“ hat mehr Stellen, als die 32-Bit-Zahlen des Netzes fassen, sodass Werte mit bis zu %2 Abstand zusammenfallen. Ziehen Sie %3 von der Spalte ab oder nennen Sie sie in data.ignore.</translation>
    </message>
    <message>
        <source>Commas are read as decimal marks, as in %1. If a column holds lists, name it in data.categorical.</source>
        <translation>Kommas werden als Dezimalzeichen gelesen, wie bei %1. Enthält eine Spalte Listen, nennen Sie sie in data.categorical.</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>Kodierung</translation>
    </message>
    <message>
        <source>Header row</source>
        <translation>Kopfzeile</translation>
    </message>
    <message>
        <source>In %1, &apos;%2&apos; could be &apos;%3&apos; or &apos;%4&apos;. Write the one that you mean in %5.</source>
        <translation>In %1 kann „%2“ sowohl „%3“ als auch „%4“ sein. Schreiben Sie in %5, welche Spalte Sie meinen.</translation>
    </message>
    <message>
        <source>Keep letter case</source>
        <translation>Groß- und Kleinschreibung beachten</translation>
    </message>
    <message>
        <source>Process %2 (%3) keeps %1 locked, and is suspended. Let it go on with kill -CONT %2, or end it.</source>
        <translation>Der Prozess %2 (%3) hält %1 gesperrt und ist angehalten. Setzen Sie ihn mit kill -CONT %2 fort oder beenden Sie ihn.</translation>
    </message>
    <message>
        <source>Process %2 (%3) keeps %1 locked. Wait for it or end it, and try again.</source>
        <translation>Der Prozess %2 (%3) hält %1 gesperrt. Warten Sie auf ihn oder beenden Sie ihn, und versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>Lesart</translation>
    </message>
    <message>
        <source>Row %1 is the first example, and what is above it is skipped.</source>
        <translation>Zeile %1 ist das erste Beispiel, und was darüber steht, wird übersprungen.</translation>
    </message>
    <message>
        <source>Slurm holds the job (%1), so it will not start by itself. scontrol release %2 lets it go on.</source>
        <translation>Slurm hält den Job zurück (%1), er startet also nicht von selbst. scontrol release %2 gibt ihn frei.</translation>
    </message>
    <message>
        <source>Slurm reports the job as %1.</source>
        <translation>Slurm meldet den Job als %1.</translation>
    </message>
    <message>
        <source>The data was recorded in %1, but env.id is %2, so evaluations take place in another environment.</source>
        <translation>Die Daten wurden in %1 aufgezeichnet, aber env.id ist %2. Die Auswertungen finden also in einer anderen Umgebung statt.</translation>
    </message>
    <message>
        <source>The grey pictures with 16 bits reach only %1 of 65,535, so only %2 levels remain in 8 bits. Stretch their values to the full range.</source>
        <translation>Die grauen 16-Bit-Bilder erreichen nur %1 von 65.535, sodass in 8 Bit nur %2 Stufen bleiben. Dehnen Sie ihre Werte auf den vollen Bereich.</translation>
    </message>
    <message>
        <source>The grey pictures with 16 bits reach only %1, so their values are used as they are.</source>
        <translation>Die grauen 16-Bit-Bilder erreichen nur %1, daher werden ihre Werte unverändert verwendet.</translation>
    </message>
    <message>
        <source>The version of the rules by which the data&apos;s columns and classes are found.</source>
        <translation>Die Version der Regeln, nach denen die Spalten und Klassen der Daten bestimmt werden.</translation>
    </message>
    <message>
        <source>The workspace %1 has been deleted or replaced since it was opened.</source>
        <translation>Der Arbeitsbereich %1 wurde seit dem Öffnen gelöscht oder ersetzt.</translation>
    </message>
    <message>
        <source>The workspace %1 is on a network disk (%2), where it is slower, and only one machine at a time can use it. To keep it on a local disk, set ESPALIER_WORKSPACE or --workspace.</source>
        <translation>Der Arbeitsbereich %1 liegt auf einem Netzlaufwerk (%2). Dort ist er langsamer, und nur ein Rechner zugleich kann ihn nutzen. Mit ESPALIER_WORKSPACE oder --workspace legen Sie ihn auf eine lokale Platte.</translation>
    </message>
    <message>
        <source>The workspace %1 is on a network disk (%2), where only one machine at a time can use it, and %3 has it open. Work on %3, or give this machine a workspace on a local disk with --workspace or ESPALIER_WORKSPACE. If nothing runs on %3 any more, delete %4.</source>
        <translation>Der Arbeitsbereich %1 liegt auf einem Netzlaufwerk (%2), wo ihn nur ein Rechner zugleich nutzen kann, und %3 hat ihn geöffnet. Arbeiten Sie auf %3, oder geben Sie diesem Rechner mit --workspace oder ESPALIER_WORKSPACE einen Arbeitsbereich auf einer lokalen Platte. Läuft auf %3 nichts mehr, löschen Sie %4.</translation>
    </message>
    <message>
        <source>The workspace has moved while a pack was rewritten.</source>
        <translation>Der Arbeitsbereich wurde verschoben, während ein Paket neu geschrieben wurde.</translation>
    </message>
    <message>
        <source>There are too many open files: this process may have %1. Raise the limit with ulimit -n, or train fewer runs at once.</source>
        <translation>Es sind zu viele Dateien geöffnet: Dieser Prozess darf %1 haben. Erhöhen Sie die Grenze mit ulimit -n oder trainieren Sie weniger Läufe zugleich.</translation>
    </message>
    <message>
        <source>This cluster does not count GPUs, so the job asks for none, and trains on the first GPU of its node. Choose a partition whose nodes have GPUs.</source>
        <translation>Dieser Cluster zählt keine GPUs. Der Job fordert daher keine an und trainiert auf der ersten GPU seines Knotens. Wählen Sie eine Partition, deren Knoten GPUs haben.</translation>
    </message>
    <message>
        <source>Values at negative steps are left out, such as one of &apos;%1&apos;.</source>
        <translation>Werte bei negativen Schritten werden ausgelassen, etwa einer von „%1“.</translation>
    </message>
    <message>
        <source>Values that differ only in letter case count as one: %1. To keep them apart, set data.keep_case to true.</source>
        <translation>Werte, die sich nur in der Groß- und Kleinschreibung unterscheiden, zählen als einer: %1. Um sie zu trennen, setzen Sie data.keep_case auf true.</translation>
    </message>
    <message>
        <source>Whether a table&apos;s first row names its columns. Without one, the columns are numbered from 1.</source>
        <translation>Ob die erste Zeile einer Tabelle ihre Spalten benennt. Ohne Kopfzeile sind die Spalten ab 1 nummeriert.</translation>
    </message>
    <message>
        <source>Whether a table&apos;s values that differ only in letter case, such as AA and Aa, are different categories.</source>
        <translation>Ob Werte einer Tabelle, die sich nur in der Groß- und Kleinschreibung unterscheiden, etwa AA und Aa, verschiedene Kategorien sind.</translation>
    </message>
    <message>
        <source>a key has more than %1 parts, which is the limit</source>
        <translation>ein Schlüssel hat mehr als %1 Teile, was die Grenze ist</translation>
    </message>
    <message>
        <source>an earlier version misread %1: %2</source>
        <translation>eine frühere Version hat %1 falsch gelesen: %2</translation>
    </message>
    <message>
        <source>an earlier version misread %1: %2, and the run goes on so to fit its checkpoint</source>
        <translation>eine frühere Version hat %1 falsch gelesen: %2, und der Lauf macht so weiter, damit sein Checkpoint passt</translation>
    </message>
    <message>
        <source>data.encoding is &apos;%1&apos;, and must be auto or a name that iconv --list shows, such as utf-8, gbk, shift_jis or windows-1251.</source>
        <translation>data.encoding ist „%1“ und muss auto oder ein Name aus iconv --list sein, etwa utf-8, gbk, shift_jis oder windows-1251.</translation>
    </message>
    <message>
        <source>env.options opens a bracket that it does not close: %1</source>
        <translation>env.options öffnet eine Klammer und schließt sie nicht: %1</translation>
    </message>
    <message>
        <source>it applied the gamma of PNG files</source>
        <translation>sie hat das Gamma von PNG-Dateien angewendet</translation>
    </message>
    <message>
        <source>it changed the values of PNG files with 16 bits</source>
        <translation>sie hat die Werte von PNG-Dateien mit 16 Bit verändert</translation>
    </message>
    <message>
        <source>it did not know the role of %1</source>
        <translation>sie kannte die Rolle von %1 nicht</translation>
    </message>
    <message>
        <source>it has more than %1 scans</source>
        <translation>es hat mehr als %1 Durchgänge</translation>
    </message>
    <message>
        <source>it is an animation</source>
        <translation>es ist eine Animation</translation>
    </message>
    <message>
        <source>it is cut short</source>
        <translation>es ist abgeschnitten</translation>
    </message>
    <message>
        <source>it is damaged or cut short</source>
        <translation>es ist beschädigt oder abgeschnitten</translation>
    </message>
    <message>
        <source>it is damaged, cut short, or compressed by run lengths</source>
        <translation>es ist beschädigt, abgeschnitten oder lauflängenkodiert</translation>
    </message>
    <message>
        <source>it is not text in %1</source>
        <translation>es ist kein Text in %1</translation>
    </message>
    <message>
        <source>its classes are other than that version found</source>
        <translation>die Klassen sind andere, als jene Version gefunden hat</translation>
    </message>
    <message>
        <source>its colour space is unknown</source>
        <translation>sein Farbraum ist unbekannt</translation>
    </message>
    <message>
        <source>its first row looks like data, and was taken for a header</source>
        <translation>die erste Zeile sieht nach Daten aus und wurde für eine Kopfzeile gehalten</translation>
    </message>
    <message>
        <source>Espalier needs PyTorch %1 and %2 holds %3, so install Espalier in an environment of its own, with uv tool install or pipx install.</source>
        <translation>Espalier braucht PyTorch %1, und %2 enthält %3. Installieren Sie Espalier daher mit uv tool install oder pipx install in einer eigenen Umgebung.</translation>
    </message>
    <message>
        <source>LibTorch cannot be loaded (%1), so install Espalier again, together with PyTorch %2.</source>
        <translation>LibTorch kann nicht geladen werden (%1). Installieren Sie Espalier daher erneut, zusammen mit PyTorch %2.</translation>
    </message>
    <message>
        <source>The PyTorch in %1 has no CUDA part, so install Espalier with the one from PyPI.</source>
        <translation>Das PyTorch in %1 hat keinen CUDA-Teil. Installieren Sie Espalier daher mit dem PyTorch von PyPI.</translation>
    </message>
    <message>
        <source>%1 cannot be read as MLflow&apos;s database: %2.</source>
        <translation>%1 lässt sich nicht als Datenbank von MLflow lesen: %2.</translation>
    </message>
    <message>
        <source>%1 has no column &apos;step&apos;, so it is not a log of Lightning&apos;s.</source>
        <translation>%1 hat keine Spalte „step“ und ist daher kein Protokoll von Lightning.</translation>
    </message>
    <message>
        <source>%1 has no step in row %2.</source>
        <translation>%1 hat in Zeile %2 keinen Schritt.</translation>
    </message>
    <message>
        <source>%1 holds no TensorBoard event files, whose names contain &apos;tfevents&apos;, no metrics.csv of Lightning&apos;s, and no run of MLflow&apos;s.</source>
        <translation>%1 enthält keine TensorBoard-Ereignisdateien, deren Namen „tfevents“ enthalten, keine metrics.csv von Lightning und keinen Lauf von MLflow.</translation>
    </message>
    <message>
        <source>%1 is larger than %2.</source>
        <translation>%1 ist größer als %2.</translation>
    </message>
    <message>
        <source>%1 is not YAML: %2.</source>
        <translation>%1 ist kein YAML: %2.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no model of transformers or PEFT.</source>
        <translation>„%1“ hat kein Modell von transformers oder PEFT.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; was only recorded, so it has no checkpoint. %2</source>
        <translation>„%1“ wurde nur aufgezeichnet und hat daher keinen Checkpoint. %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; was only recorded, so it has no state to go on from. %2</source>
        <translation>„%1“ wurde nur aufgezeichnet und hat daher keinen Zustand zum Fortsetzen. %2</translation>
    </message>
    <message>
        <source>A close-up, or a run imported from another tool, can only be viewed: it has no state to go on from.</source>
        <translation>Eine Nahaufnahme oder ein aus einem anderen Werkzeug importierter Lauf lässt sich nur ansehen: Es gibt keinen Zustand zum Fortsetzen.</translation>
    </message>
    <message>
        <source>Another seed would have no effect, because %1.</source>
        <translation>Ein anderer Seed hätte keine Wirkung. Grund: %1.</translation>
    </message>
    <message>
        <source>Histograms every</source>
        <translation>Histogramme alle</translation>
    </message>
    <message>
        <source>How long the script may take to reach espalier.connect(), or to read its options. 0 waits for ever.</source>
        <translation>Wie lange das Skript brauchen darf, um espalier.connect() zu erreichen oder seine Optionen zu lesen. 0 wartet unbegrenzt.</translation>
    </message>
    <message>
        <source>Its command line. Quotes group words as in a shell, and {run.folder} stands for the run&apos;s own folder.</source>
        <translation>Seine Befehlszeile. Anführungszeichen fassen Wörter wie in einer Shell zusammen, und {run.folder} steht für den eigenen Ordner des Laufs.</translation>
    </message>
    <message>
        <source>Logged pictures and videos as a folder</source>
        <translation>Aufgezeichnete Bilder und Videos als Ordner</translation>
    </message>
    <message>
        <source>Model or LoRA adapter, as a folder for from_pretrained</source>
        <translation>Modell oder LoRA-Adapter, als Ordner für from_pretrained</translation>
    </message>
    <message>
        <source>Only recorded</source>
        <translation>Nur aufgezeichnet</translation>
    </message>
    <message>
        <source>Only scalars, pictures, videos, texts and histograms are imported. Tags left out: %1, such as &apos;%2&apos;.</source>
        <translation>Nur Skalare, Bilder, Videos, Texte und Histogramme werden importiert. Ausgelassene Tags: %1, etwa „%2“.</translation>
    </message>
    <message>
        <source>Steps between histograms of the weights and gradients; 0 turns them off. If you turn them on in training, those of the gradients begin at the next resume.</source>
        <translation>Schritte zwischen Histogrammen der Gewichte und Gradienten; 0 schaltet sie aus. Wenn Sie sie im Training einschalten, beginnen die der Gradienten beim nächsten Fortsetzen.</translation>
    </message>
    <message>
        <source>Stopped before the script had declared its settings.</source>
        <translation>Gestoppt, bevor das Skript seine Einstellungen angegeben hatte.</translation>
    </message>
    <message>
        <source>The method %1 has to know how long a run is. Give steps under [set].</source>
        <translation>Die Methode %1 muss wissen, wie lang ein Lauf ist. Geben Sie steps unter [set] an.</translation>
    </message>
    <message>
        <source>The method %1 has to resume its runs. %2</source>
        <translation>Die Methode %1 muss ihre Läufe fortsetzen. %2</translation>
    </message>
    <message>
        <source>The model cannot be written for from_pretrained: %1</source>
        <translation>Das Modell lässt sich nicht für from_pretrained schreiben: %1</translation>
    </message>
    <message>
        <source>The run&apos;s length. With auto, the script sets it.</source>
        <translation>Die Länge des Laufs. Bei auto legt das Skript sie fest.</translation>
    </message>
    <message>
        <source>The script did not reach espalier.connect(), or read its options, within %1.</source>
        <translation>Das Skript hat nicht innerhalb von %1 espalier.connect() erreicht oder seine Optionen gelesen.</translation>
    </message>
    <message>
        <source>The script did not reach espalier.connect(), or read its options, within %1. Do that before anything slow, or raise script.connect_seconds.</source>
        <translation>Das Skript hat nicht innerhalb von %1 espalier.connect() erreicht oder seine Optionen gelesen. Tun Sie das vor allem Langsamen, oder erhöhen Sie script.connect_seconds.</translation>
    </message>
    <message>
        <source>The script ended without calling espalier.connect(), or while it read its options.</source>
        <translation>Das Skript endete, ohne espalier.connect() aufzurufen, oder während es seine Optionen las.</translation>
    </message>
    <message>
        <source>The script&apos;s state is not saved. %1</source>
        <translation>Der Zustand des Skripts wird nicht gespeichert. %1</translation>
    </message>
    <message>
        <source>The settings are left out. %1</source>
        <translation>Die Einstellungen werden ausgelassen. %1</translation>
    </message>
    <message>
        <source>This checkpoint holds no model of transformers or PEFT. Export its weights as safetensors or pt.</source>
        <translation>Dieser Checkpoint enthält kein Modell von transformers oder PEFT. Exportieren Sie seine Gewichte als safetensors oder pt.</translation>
    </message>
    <message>
        <source>Values at negative or huge steps are left out, such as one of &apos;%1&apos;.</source>
        <translation>Werte bei negativen oder riesigen Schritten werden ausgelassen, etwa einer von „%1“.</translation>
    </message>
    <message>
        <source>Where the logs were.</source>
        <translation>Wo die Protokolle lagen.</translation>
    </message>
    <message>
        <source>Why the run saves no state; empty if it does.</source>
        <translation>Warum der Lauf keinen Zustand speichert; leer, wenn er es tut.</translation>
    </message>
    <message>
        <source>Cells of %1 that are not numbers are left out, such as that of &apos;%2&apos; in row %3.</source>
        <translation>Zellen von %1, die keine Zahlen sind, werden ausgelassen, etwa die von „%2“ in Zeile %3.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has logged no loss, reward or evaluation by step %2. Give the sweep a metric.</source>
        <translation>„%1“ hat bis Schritt %2 weder Verlust noch Belohnung noch Auswertung aufgezeichnet. Geben Sie für den Sweep metric an.</translation>
    </message>
    <message>
        <source>A sweep that has a mode also needs a metric.</source>
        <translation>Ein Sweep, der mode angibt, braucht auch metric.</translation>
    </message>
    <message>
        <source>%1 holds the format %2, although its name says %3.</source>
        <translation>%1 enthält das Format %2, obwohl der Name %3 besagt.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; could be any of %2. Give the whole key.</source>
        <translation>&apos;%1&apos; könnte eines von diesen sein: %2. Geben Sie den ganzen Schlüssel an.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is a sweep, which cannot be renamed.</source>
        <translation>&apos;%1&apos; ist ein Sweep, der nicht umbenannt werden kann.</translation>
    </message>
    <message>
        <source>A name must be one line of text, of at most %1 bytes.</source>
        <translation>Ein Name muss eine Textzeile von höchstens %1 Bytes sein.</translation>
    </message>
    <message>
        <source>A table&apos;s values are at last, best or a step such as 50k, not &apos;%1&apos;.</source>
        <translation>Die Werte einer Tabelle gelten bei last, best oder einem Schritt wie 50k, nicht bei &apos;%1&apos;.</translation>
    </message>
    <message>
        <source>A view needs a name.</source>
        <translation>Eine Ansicht braucht einen Namen.</translation>
    </message>
    <message>
        <source>For bayes, how many runs may train at once. A run does not wait for the results of that many before it.</source>
        <translation>Bei bayes: wie viele Läufe zugleich trainieren dürfen. Ein Lauf wartet nicht auf die Ergebnisse so vieler Vorgänger.</translation>
    </message>
    <message>
        <source>For bayes, whether a run that is in the worse half is dropped early.</source>
        <translation>Bei bayes: ob ein Lauf in der schlechteren Hälfte früh ausscheidet.</translation>
    </message>
    <message>
        <source>If step %1 lies within an iteration, it goes on to that iteration&apos;s end.</source>
        <translation>Liegt Schritt %1 in einer Iteration, geht es bis zu deren Ende weiter.</translation>
    </message>
    <message>
        <source>Importance needs the results of at least 2 runs.</source>
        <translation>Für die Wichtigkeit braucht es die Ergebnisse von mindestens 2 Läufen.</translation>
    </message>
    <message>
        <source>In parallel</source>
        <translation>Parallel</translation>
    </message>
    <message>
        <source>It has diverged: since step %1, %2 has gone from %3 to %4.</source>
        <translation>Er ist divergiert: Seit Schritt %1 ging %2 von %3 auf %4.</translation>
    </message>
    <message>
        <source>It has stalled: it has been at step %1 for more than %2.</source>
        <translation>Er stockt: Er steht seit mehr als %2 bei Schritt %1.</translation>
    </message>
    <message>
        <source>Keep older</source>
        <translation>Ältere behalten</translation>
    </message>
    <message>
        <source>Left out, with a value that is not finite: %1.</source>
        <translation>Ausgelassen, da der Wert nicht endlich ist: %1.</translation>
    </message>
    <message>
        <source>Left out, with no value of their own at step %1: %2.</source>
        <translation>Ausgelassen, da ohne eigenen Wert bei Schritt %1: %2.</translation>
    </message>
    <message>
        <source>Left out, with no value of their own: %1.</source>
        <translation>Ausgelassen, da ohne eigenen Wert: %1.</translation>
    </message>
    <message>
        <source>No command for notifications is set.</source>
        <translation>Es ist kein Befehl für Benachrichtigungen festgelegt.</translation>
    </message>
    <message>
        <source>No run has a setting &apos;%1&apos;, or such a metric.%2</source>
        <translation>Kein Lauf hat eine Einstellung &apos;%1&apos; oder eine solche Metrik.%2</translation>
    </message>
    <message>
        <source>No run matches.</source>
        <translation>Kein Lauf passt.</translation>
    </message>
    <message>
        <source>No setting makes a difference to %1 among these runs.</source>
        <translation>Bei diesen Läufen macht keine Einstellung einen Unterschied für %1.</translation>
    </message>
    <message>
        <source>None of these runs has a setting &apos;%1&apos;.%2</source>
        <translation>Keiner dieser Läufe hat eine Einstellung &apos;%1&apos;.%2</translation>
    </message>
    <message>
        <source>None of these runs has the metric &apos;%1&apos;.%2</source>
        <translation>Keiner dieser Läufe hat die Metrik &apos;%1&apos;.%2</translation>
    </message>
    <message>
        <source>Step %1 lies within the iteration that ends there.</source>
        <translation>Schritt %1 liegt in der Iteration, die dort endet.</translation>
    </message>
    <message>
        <source>The command for notifications cannot be started: %1.</source>
        <translation>Der Befehl für Benachrichtigungen lässt sich nicht starten: %1.</translation>
    </message>
    <message>
        <source>The command for notifications ended with status %1. %2</source>
        <translation>Der Befehl für Benachrichtigungen endete mit Status %1. %2</translation>
    </message>
    <message>
        <source>The command for notifications has not ended after 30 seconds.</source>
        <translation>Der Befehl für Benachrichtigungen ist nach 30 Sekunden nicht beendet.</translation>
    </message>
    <message>
        <source>The disk is filling: at this rate, its free %1 last for %2.</source>
        <translation>Die Platte füllt sich: Bei diesem Tempo reichen die freien %1 für %2.</translation>
    </message>
    <message>
        <source>The disk is nearly full: %1 are free, and going on safely takes %2.</source>
        <translation>Die Platte ist fast voll: %1 sind frei, und sicheres Weitermachen braucht %2.</translation>
    </message>
    <message>
        <source>There is no statistic &apos;%1&apos;. Choose from %2.</source>
        <translation>Es gibt keine Statistik &apos;%1&apos;. Wählen Sie aus %2.</translation>
    </message>
    <message>
        <source>There is no table format &apos;%1&apos;. Choose from %2.</source>
        <translation>Es gibt kein Tabellenformat &apos;%1&apos;. Wählen Sie aus %2.</translation>
    </message>
    <message>
        <source>This is a test from Espalier.</source>
        <translation>Dies ist ein Test von Espalier.</translation>
    </message>
    <message>
        <source>With halving</source>
        <translation>Mit Halbierung</translation>
    </message>
    <message>
        <source>grid tries every combination; bayes looks near the best results so far; halving drops the worse half at each selection; pbt replaces the worst quarter by changed clones of the best.</source>
        <translation>grid probiert jede Kombination; bayes sucht nahe den bisher besten Ergebnissen; halving lässt bei jeder Auswahl die schlechtere Hälfte ausscheiden; pbt ersetzt das schlechteste Viertel durch veränderte Klone der Besten.</translation>
    </message>
    <message>
        <source>halving is an option of the method bayes. To halve random runs, use the method halving.</source>
        <translation>halving ist eine Option der Methode bayes. Um zufällige Läufe zu halbieren, nehmen Sie die Methode halving.</translation>
    </message>
    <message>
        <source>interquartile mean and 95% bootstrap interval</source>
        <translation>Interquartilsmittel und 95%-Bootstrap-Intervall</translation>
    </message>
    <message>
        <source>mean ± 95% confidence interval</source>
        <translation>Mittelwert ± 95%-Konfidenzintervall</translation>
    </message>
    <message>
        <source>mean ± standard deviation</source>
        <translation>Mittelwert ± Standardabweichung</translation>
    </message>
    <message>
        <source>mean ± standard error</source>
        <translation>Mittelwert ± Standardfehler</translation>
    </message>
    <message>
        <source>median and quartiles</source>
        <translation>Median und Quartile</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no checkpoint left. To go on from its end, replay to %1@%2.</source>
        <translation>„%1“ hat keinen Checkpoint mehr. Um an seinem Ende weiterzumachen, rechnen Sie bis %1@%2 nach.</translation>
    </message>
    <message>
        <source>It has diverged: since step %1, %2 has not been finite.</source>
        <translation>Er ist divergiert: Seit Schritt %1 ist %2 nicht endlich.</translation>
    </message>
    <message>
        <source>It keeps the state at step %1, and goes further only to check that it is exact.</source>
        <translation>Der Zustand bei Schritt %1 wird behalten; weiter geht es nur, um die Exaktheit zu prüfen.</translation>
    </message>
    <message>
        <source>Some runs have the same seed, so they are not independent.</source>
        <translation>Einige Läufe haben denselben Seed und sind daher nicht unabhängig.</translation>
    </message>
    <message>
        <source>Unfinished, but counted: %1.</source>
        <translation>Nicht abgeschlossen, aber mitgezählt: %1.</translation>
    </message>
    <message>
        <source>left out</source>
        <translation>ausgelassen</translation>
    </message>
    <message>
        <source>unfinished</source>
        <translation>nicht abgeschlossen</translation>
    </message>
    <message>
        <source>%1 &apos;%2&apos; goes there as soon as a command or a window reaches it.</source>
        <translation>%1 „%2“ geht dorthin, sobald ein Befehl oder ein Fenster den Rechner erreicht.</translation>
    </message>
    <message>
        <source>%1 (on rank %2)</source>
        <translation>%1 (auf Rang %2)</translation>
    </message>
    <message>
        <source>%1 cannot be reached. %2</source>
        <translation>%1 ist nicht erreichbar. %2</translation>
    </message>
    <message>
        <source>%1 has another Espalier (%2) than this one. Version %3 can be copied from here into %4.</source>
        <translation>%1 hat ein anderes Espalier (%2) als dieses. Version %3 kann von hier nach %4 kopiert werden.</translation>
    </message>
    <message>
        <source>%1 has no %2, so its python3 is used. To name another, add ?python=PATH to the address.</source>
        <translation>%1 hat kein %2, daher wird das dortige python3 verwendet. Um ein anderes zu nennen, hängen Sie ?python=PATH an die Adresse.</translation>
    </message>
    <message>
        <source>%1 has no Espalier. Version %3 can be copied from here into %4.</source>
        <translation>%1 hat kein Espalier. Version %3 kann von hier nach %4 kopiert werden.</translation>
    </message>
    <message>
        <source>%1 has no folder %2, so the script runs in %3.</source>
        <translation>%1 hat keinen Ordner %2, daher läuft das Skript in %3.</translation>
    </message>
    <message>
        <source>%1 has refused the login: %2
Espalier asks for no password. Make &apos;%3&apos; work without one: with a key in ssh-agent, or through a ControlMaster connection that is open.</source>
        <translation>%1 hat die Anmeldung abgelehnt: %2
Espalier fragt nach keinem Passwort. Sorgen Sie dafür, dass „%3“ ohne eines funktioniert: mit einem Schlüssel in ssh-agent oder über eine offene ControlMaster-Verbindung.</translation>
    </message>
    <message>
        <source>%1 has sent records that do not belong to this run, so they were not taken.</source>
        <translation>%1 hat Einträge gesendet, die nicht zu diesem Lauf gehören; sie wurden nicht übernommen.</translation>
    </message>
    <message>
        <source>%1 no longer has this run. Is its disk mounted?</source>
        <translation>%1 hat diesen Lauf nicht mehr. Ist der Datenträger eingehängt?</translation>
    </message>
    <message>
        <source>&apos;%1&apos; does not wait in this machine&apos;s queue.</source>
        <translation>„%1“ wartet nicht in der Warteschlange dieses Rechners.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has gone to %2.</source>
        <translation>„%1“ wurde an %2 übergeben.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; trains now.</source>
        <translation>„%1“ trainiert jetzt.</translation>
    </message>
    <message>
        <source>&apos;%1&apos; would not resume exactly: %2</source>
        <translation>„%1“ ließe sich nicht exakt fortsetzen: %2</translation>
    </message>
    <message>
        <source>A list of devices must name each GPU once, as in cuda:0,1, not &apos;%1&apos;.</source>
        <translation>Eine Geräteliste muss jede GPU einmal nennen, wie in cuda:0,1, nicht „%1“.</translation>
    </message>
    <message>
        <source>A position in the queue is counted from 1, so it cannot be %1.</source>
        <translation>Eine Position in der Warteschlange wird ab 1 gezählt, kann also nicht %1 sein.</translation>
    </message>
    <message>
        <source>A run on %1 nodes has to be a Slurm job. Give it --device slurm, or --nodes 1.</source>
        <translation>Ein Lauf auf %1 Knoten muss ein Slurm-Job sein. Geben Sie --device slurm oder --nodes 1 an.</translation>
    </message>
    <message>
        <source>An address has no option &apos;%1&apos;. Write NAME=VALUE, with one of %2. A question mark in a folder&apos;s name is written as %3.</source>
        <translation>Eine Adresse hat keine Option „%1“. Schreiben Sie NAME=VALUE mit einem von %2. Ein Fragezeichen im Namen eines Ordners wird als %3 geschrieben.</translation>
    </message>
    <message>
        <source>An address must be like ssh://box/folder or ssh://user@box:22/~/folder, not &apos;%1&apos;.</source>
        <translation>Eine Adresse muss wie ssh://box/folder oder ssh://user@box:22/~/folder aussehen, nicht „%1“.</translation>
    </message>
    <message>
        <source>An address must be one line of text.</source>
        <translation>Eine Adresse muss eine Textzeile sein.</translation>
    </message>
    <message>
        <source>Another block has come than was asked for.</source>
        <translation>Es kam ein anderer Block als der angeforderte.</translation>
    </message>
    <message>
        <source>Blocks that the checkpoint at step %1 shares were pruned as it was copied. Try again.</source>
        <translation>Blöcke, die der Checkpoint bei Schritt %1 mitbenutzt, wurden beim Kopieren bereinigt. Versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>Each of the %1 ranks needs a GPU of its own, and %2 names %3. Choose auto, or name as many GPUs as there are ranks.</source>
        <translation>Jeder der %1 Ränge braucht eine eigene GPU, und %2 nennt %3. Wählen Sie auto, oder nennen Sie so viele GPUs, wie es Ränge gibt.</translation>
    </message>
    <message>
        <source>Each of the %1 ranks needs a GPU of its own, and this machine has fewer of one model. Take fewer ranks, name the GPUs as in cuda:0,1, or choose cpu.</source>
        <translation>Jeder der %1 Ränge braucht eine eigene GPU, und dieser Rechner hat weniger von einem Modell. Nehmen Sie weniger Ränge, nennen Sie die GPUs wie in cuda:0,1, oder wählen Sie cpu.</translation>
    </message>
    <message>
        <source>Each of the %1 ranks on a node needs a GPU of its own, and the job asks for %2.</source>
        <translation>Jeder der %1 Ränge eines Knotens braucht eine eigene GPU, und der Job fordert %2 an.</translation>
    </message>
    <message>
        <source>How long one rank may keep the others waiting before the run fails. 0 waits for ever.</source>
        <translation>Wie lange ein Rang die anderen warten lassen darf, bevor der Lauf fehlschlägt. 0 wartet unbegrenzt.</translation>
    </message>
    <message>
        <source>How many processes torchrun starts on each node, each with a GPU of its own. With none, the script runs without torchrun.</source>
        <translation>Wie viele Prozesse torchrun auf jedem Knoten startet, jeden mit einer eigenen GPU. Mit none läuft das Skript ohne torchrun.</translation>
    </message>
    <message>
        <source>It does not answer, so it is stopped or stuck in native code.</source>
        <translation>Er antwortet nicht, ist also angehalten oder steckt in nativem Code fest.</translation>
    </message>
    <message>
        <source>It has sent something that Espalier does not understand.</source>
        <translation>Der Rechner hat etwas gesendet, das Espalier nicht versteht.</translation>
    </message>
    <message>
        <source>It waits at position %1 in the queue of %2.</source>
        <translation>Er wartet an Position %1 in der Warteschlange von %2.</translation>
    </message>
    <message>
        <source>It was given up, and may still train in %1.</source>
        <translation>Er wurde aufgegeben und trainiert womöglich noch in %1.</translation>
    </message>
    <message>
        <source>More than %1 cannot be sent at once.</source>
        <translation>Mehr als %1 kann nicht auf einmal gesendet werden.</translation>
    </message>
    <message>
        <source>No run can give way to &apos;%1&apos;, so it waits.
%2</source>
        <translation>Kein Lauf kann „%1“ Platz machen, daher wartet er.
%2</translation>
    </message>
    <message>
        <source>No socket can be opened for the ranks: %1.</source>
        <translation>Für die Ränge lässt sich kein Socket öffnen: %1.</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>On %1: %2</source>
        <translation>Auf %1: %2</translation>
    </message>
    <message>
        <source>Other processes do not see this one&apos;s runs in the queue. %1</source>
        <translation>Andere Prozesse sehen die Läufe dieses Prozesses nicht in der Warteschlange. %1</translation>
    </message>
    <message>
        <source>Over how many nodes of a Slurm job the ranks are spread.</source>
        <translation>Auf wie viele Knoten eines Slurm-Jobs die Ränge verteilt werden.</translation>
    </message>
    <message>
        <source>Rank %1 exited too early, or with an error. Ranks can end their loop early only together, with break.</source>
        <translation>Rang %1 hat sich zu früh oder mit einem Fehler beendet. Ränge können ihre Schleife nur gemeinsam vorzeitig verlassen, mit break.</translation>
    </message>
    <message>
        <source>Rank %1 failed: %2</source>
        <translation>Rang %1 ist fehlgeschlagen: %2</translation>
    </message>
    <message>
        <source>Rank %1 hangs. %2</source>
        <translation>Rang %1 hängt. %2</translation>
    </message>
    <message>
        <source>Rank %1 has given up: %2</source>
        <translation>Rang %1 hat aufgegeben: %2</translation>
    </message>
    <message>
        <source>Rank %1 is at step %2, and rank 0 at step %3. All ranks must count the same steps.</source>
        <translation>Rang %1 ist bei Schritt %2, Rang 0 bei Schritt %3. Alle Ränge müssen dieselben Schritte zählen.</translation>
    </message>
    <message>
        <source>Rank %1 left its loop at step %2, and rank %3 did not. Ranks must leave it together.</source>
        <translation>Rang %1 hat seine Schleife bei Schritt %2 verlassen, Rang %3 nicht. Ränge müssen sie gemeinsam verlassen.</translation>
    </message>
    <message>
        <source>Rank %1 was killed or has crashed. Linux kills a process when memory runs out.</source>
        <translation>Rang %1 wurde beendet oder ist abgestürzt. Linux beendet einen Prozess, wenn der Speicher ausgeht.</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Ränge</translation>
    </message>
    <message>
        <source>The address needs a folder for Espalier on %1, as in ssh://%1/~/espalier.</source>
        <translation>Die Adresse braucht einen Ordner für Espalier auf %1, wie in ssh://%1/~/espalier.</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 is on %2, and cannot be fetched into a read-only workspace.</source>
        <translation>Der Checkpoint bei Schritt %1 liegt auf %2 und kann nicht in einen schreibgeschützten Arbeitsbereich geholt werden.</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 is on %2, and cannot be fetched. %3</source>
        <translation>Der Checkpoint bei Schritt %1 liegt auf %2 und kann nicht geholt werden. %3</translation>
    </message>
    <message>
        <source>The connection to %1 was lost. %2</source>
        <translation>Die Verbindung zu %1 ist abgebrochen. %2</translation>
    </message>
    <message>
        <source>The copying was stopped. What has been copied stays.</source>
        <translation>Das Kopieren wurde gestoppt. Was kopiert wurde, bleibt.</translation>
    </message>
    <message>
        <source>The device there must be auto, cpu, GPUs or slurm, and only slurm takes a partition and the like.</source>
        <translation>Das Gerät dort muss auto, cpu, GPUs oder slurm sein, und nur slurm nimmt eine Partition und Ähnliches.</translation>
    </message>
    <message>
        <source>The host key of %1 has changed, so ssh refuses to connect. &apos;%2&apos; tells more.</source>
        <translation>Der Hostschlüssel von %1 hat sich geändert, daher verweigert ssh die Verbindung. „%2“ sagt mehr.</translation>
    </message>
    <message>
        <source>The host key of %1 is unknown. Run &apos;%2&apos; once in a terminal, and check the key that it shows.</source>
        <translation>Der Hostschlüssel von %1 ist unbekannt. Führen Sie „%2“ einmal in einem Terminal aus, und prüfen Sie den angezeigten Schlüssel.</translation>
    </message>
    <message>
        <source>The installation was stopped.</source>
        <translation>Die Installation wurde gestoppt.</translation>
    </message>
    <message>
        <source>The login ended with status %1.</source>
        <translation>Die Anmeldung endete mit Status %1.</translation>
    </message>
    <message>
        <source>The others have waited for %1. script.hang_seconds sets that limit.</source>
        <translation>Die anderen haben %1 gewartet. script.hang_seconds legt diese Grenze fest.</translation>
    </message>
    <message>
        <source>The process of &apos;%1&apos; is suspended.</source>
        <translation>Der Prozess von „%1“ ist angehalten.</translation>
    </message>
    <message>
        <source>The queue in %1 cannot be used (%2), so runs of other processes are not counted. ESPALIER_QUEUE can name another folder.</source>
        <translation>Die Warteschlange in %1 ist nicht nutzbar (%2), daher werden Läufe anderer Prozesse nicht mitgezählt. ESPALIER_QUEUE kann einen anderen Ordner nennen.</translation>
    </message>
    <message>
        <source>The ranks&apos; shards of &apos;%1&apos; do not make one tensor.</source>
        <translation>Die Shards der Ränge von „%1“ ergeben keinen ganzen Tensor.</translation>
    </message>
    <message>
        <source>There is no interpreter &apos;%1&apos;.</source>
        <translation>Es gibt keinen Interpreter „%1“.</translation>
    </message>
    <message>
        <source>Wait for a rank</source>
        <translation>Warten auf einen Rang</translation>
    </message>
    <message>
        <source>ssh is not on the PATH. Install OpenSSH&apos;s client.</source>
        <translation>ssh ist nicht im PATH. Installieren Sie den Client von OpenSSH.</translation>
    </message>
    <message>
        <source>%1 was edited before the script imported it again</source>
        <translation>%1 wurde geändert, bevor das Skript es erneut importierte</translation>
    </message>
    <message>
        <source>&apos;%1&apos; trains now. Saved, and at the front of the queue: %2.</source>
        <translation>„%1“ trainiert jetzt. Gespeichert und vorn in der Warteschlange: %2.</translation>
    </message>
    <message>
        <source>Another machine is ssh://HOST/FOLDER.</source>
        <translation>Ein anderer Rechner ist ssh://HOST/ORDNER.</translation>
    </message>
    <message>
        <source>On %1, %2 is not the command-line program of Espalier %3.</source>
        <translation>Auf %1 ist %2 nicht das Kommandozeilenprogramm von Espalier %3.</translation>
    </message>
    <message>
        <source>Only a script can have ranks. A built-in trainer is one process.</source>
        <translation>Nur ein Skript kann Ränge haben. Ein eingebauter Trainer ist ein einziger Prozess.</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 was only on %2, which has pruned it. The run&apos;s list of checkpoints is now up to date, so try again.</source>
        <translation>Der Checkpoint bei Schritt %1 lag nur auf %2 und wurde dort bereinigt. Die Liste der Checkpoints dieses Laufs ist jetzt aktuell; versuchen Sie es erneut.</translation>
    </message>
    <message>
        <source>This run was not made in this workspace, or has trained on another machine. Going on with it runs this command%1, and loads its checkpoint, which can hold Python code too:

    %2</source>
        <translation>Dieser Lauf stammt nicht aus diesem Arbeitsbereich oder hat auf einem anderen Rechner trainiert. Wer ihn fortführt, führt diesen Befehl%1 aus und lädt seinen Checkpoint, der ebenfalls Python-Code enthalten kann:

    %2</translation>
    </message>
    <message>
        <source>%1 is for a Gymnasium environment, such as gymnasium:%2.</source>
        <translation>%1 ist für eine Gymnasium-Umgebung wie gymnasium:%2.</translation>
    </message>
    <message>
        <source>%1 must be an odd number, not %2.</source>
        <translation>%1 muss eine ungerade Zahl sein, nicht %2.</translation>
    </message>
    <message>
        <source>%1 names %2 GPUs, but compute.shards is %3. Each GPU needs a shard of its own.</source>
        <translation>%1 nennt %2 GPUs, aber compute.shards ist %3. Jede GPU braucht einen eigenen Shard.</translation>
    </message>
    <message>
        <source>%1 to %2 discrete and %3 continuous actions</source>
        <translation>%1 zu %2 diskreten und %3 stetigen Aktionen</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; is from a Dict or Tuple space, and the environment has none there. Set env.id to the data&apos;s environment.</source>
        <translation>%1: „%2“ stammt aus einem Dict- oder Tuple-Raum, und die Umgebung hat dort keinen. Setzen Sie env.id auf die Umgebung der Daten.</translation>
    </message>
    <message>
        <source>A recurrent cell before the hidden layers, which carries a state through an episode.</source>
        <translation>Eine rekurrente Zelle vor den verborgenen Schichten, die einen Zustand durch eine Episode trägt.</translation>
    </message>
    <message>
        <source>A tensor&apos;s gradient is scaled down to this share of that tensor&apos;s own norm.</source>
        <translation>Der Gradient eines Tensors wird auf diesen Anteil der Norm dieses Tensors verkleinert.</translation>
    </message>
    <message>
        <source>Added to LaProp&apos;s denominator.</source>
        <translation>Wird zum Nenner von LaProp addiert.</translation>
    </message>
    <message>
        <source>Below this divergence, the prior and the posterior are no longer pulled together.</source>
        <translation>Unterhalb dieser Divergenz werden Prior und Posterior nicht mehr zueinander gezogen.</translation>
    </message>
    <message>
        <source>Bins</source>
        <translation>Stützstellen</translation>
    </message>
    <message>
        <source>CPU threads for tensor work. With one shard, another count gives slightly different numbers.</source>
        <translation>CPU-Threads für Tensorrechnungen. Mit einem Shard ergibt eine andere Anzahl leicht andere Zahlen.</translation>
    </message>
    <message>
        <source>For pictures, the channels of each convolution, which halves their sides; if empty, those of model.size.</source>
        <translation>Für Bilder die Kanäle jeder Faltung, die ihre Seiten halbiert; wenn leer, die von model.size.</translation>
    </message>
    <message>
        <source>Free nats</source>
        <translation>Freie Nats</translation>
    </message>
    <message>
        <source>Hidden units</source>
        <translation>Verborgene Einheiten</translation>
    </message>
    <message>
        <source>Horizon</source>
        <translation>Horizont</translation>
    </message>
    <message>
        <source>How much an observation tells the model that it had not predicted, in nats.</source>
        <translation>Wie viel eine Beobachtung dem Modell sagt, das es nicht vorhergesagt hatte, in Nats.</translation>
    </message>
    <message>
        <source>Kernel size</source>
        <translation>Kerngröße</translation>
    </message>
    <message>
        <source>LaProp&apos;s epsilon</source>
        <translation>Epsilon von LaProp</translation>
    </message>
    <message>
        <source>Latent state every</source>
        <translation>Latenter Zustand alle</translation>
    </message>
    <message>
        <source>Latents</source>
        <translation>Latente Variablen</translation>
    </message>
    <message>
        <source>Learn a model of the pendulum, and swing it up by practising in that model.</source>
        <translation>Ein Modell des Pendels lernen und es durch Üben in diesem Modell aufschwingen.</translation>
    </message>
    <message>
        <source>Learn a model of the small Breakout from its pixels, and play it in imagination.</source>
        <translation>Ein Modell des kleinen Breakout aus seinen Pixeln lernen und es in der Vorstellung spielen.</translation>
    </message>
    <message>
        <source>Learn the small Breakout from its pixels, with a convolutional actor and critic.</source>
        <translation>Das kleine Breakout aus seinen Pixeln lernen, mit Faltungen in Akteur und Kritiker.</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Gedächtnis</translation>
    </message>
    <message>
        <source>Memory&apos;s width</source>
        <translation>Breite des Gedächtnisses</translation>
    </message>
    <message>
        <source>Observed keys</source>
        <translation>Beobachtete Schlüssel</translation>
    </message>
    <message>
        <source>Recurrent units</source>
        <translation>Rekurrente Einheiten</translation>
    </message>
    <message>
        <source>Remember a sign until the end of a corridor, which no policy without memory can.</source>
        <translation>Sich ein Schild bis zum Ende eines Korridors merken, was keine Strategie ohne Gedächtnis kann.</translation>
    </message>
    <message>
        <source>Return lambda</source>
        <translation>Lambda des Ertrags</translation>
    </message>
    <message>
        <source>Sequence length</source>
        <translation>Sequenzlänge</translation>
    </message>
    <message>
        <source>Sequences in one gradient update.</source>
        <translation>Sequenzen in einem Gradientenschritt.</translation>
    </message>
    <message>
        <source>Shards</source>
        <translation>Shards</translation>
    </message>
    <message>
        <source>Shards need minibatches of one size, and ppo.minibatches, %1, does not divide %2.</source>
        <translation>Shards brauchen gleich große Minibatches, und ppo.minibatches, %1, teilt %2 nicht.</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Slow critic&apos;s rate</source>
        <translation>Rate des langsamen Kritikers</translation>
    </message>
    <message>
        <source>Splits each batch into this many parts, which several GPUs or threads can share. Above 1, the numbers no longer depend on how many GPUs or threads there are.</source>
        <translation>Teilt jeden Batch in so viele Teile, die sich mehrere GPUs oder Threads teilen können. Über 1 hängen die Zahlen nicht mehr davon ab, wie viele GPUs oder Threads es gibt.</translation>
    </message>
    <message>
        <source>That checkpoint has no replay memory of transitions. Those of dqn, c51 and sac have one.</source>
        <translation>Dieser Checkpoint hat keinen Replay-Speicher aus Übergängen. Die von dqn, c51 und sac haben einen.</translation>
    </message>
    <message>
        <source>The actor&apos;s Reinforce loss, with its entropy bonus. It stays near zero.</source>
        <translation>Der Reinforce-Verlust des Akteurs mit seinem Entropiebonus. Er bleibt nahe null.</translation>
    </message>
    <message>
        <source>The categorical variables of the stochastic state; 0 takes those of model.size.</source>
        <translation>Die kategorialen Variablen des stochastischen Zustands; 0 nimmt die von model.size.</translation>
    </message>
    <message>
        <source>The classes of each latent; 0 takes those of model.size.</source>
        <translation>Die Klassen jeder latenten Variable; 0 nimmt die von model.size.</translation>
    </message>
    <message>
        <source>The critic&apos;s cross-entropy on the imagined steps.</source>
        <translation>Die Kreuzentropie des Kritikers auf den vorgestellten Schritten.</translation>
    </message>
    <message>
        <source>The critic&apos;s cross-entropy on the replayed steps.</source>
        <translation>Die Kreuzentropie des Kritikers auf den wiederholten Schritten.</translation>
    </message>
    <message>
        <source>The cross-entropy of the predicted reward.</source>
        <translation>Die Kreuzentropie der vorhergesagten Belohnung.</translation>
    </message>
    <message>
        <source>The cross-entropy of the prediction that the episode goes on.</source>
        <translation>Die Kreuzentropie der Vorhersage, dass die Episode weitergeht.</translation>
    </message>
    <message>
        <source>The discounted return that the agent expects in its imagination.</source>
        <translation>Der abgezinste Ertrag, den der Agent in seiner Vorstellung erwartet.</translation>
    </message>
    <message>
        <source>The divergence of the prior from the posterior, or the free nats if those are more.</source>
        <translation>Die Divergenz des Priors vom Posterior, oder die freien Nats, wenn diese mehr sind.</translation>
    </message>
    <message>
        <source>The keys of a Dict observation that the agent sees, as in image,direction; if empty, all.</source>
        <translation>Die Schlüssel einer Dict-Beobachtung, die der Agent sieht, wie in image,direction; wenn leer, alle.</translation>
    </message>
    <message>
        <source>The last of model.channels must be a multiple of %1, not %2.</source>
        <translation>Der letzte Wert von model.channels muss ein Vielfaches von %1 sein, nicht %2.</translation>
    </message>
    <message>
        <source>The layers of the actor, the critic, and the encoder and decoder of numbers; 0 takes those of model.size.</source>
        <translation>Die Schichten des Akteurs, des Kritikers sowie des Encoders und Decoders für Zahlen; 0 nimmt die von model.size.</translation>
    </message>
    <message>
        <source>The opponent must be a self-play checkpoint with the same model.hidden and model.memory, but it has no %1 of %2.</source>
        <translation>Der Gegner muss ein Self-Play-Checkpoint mit demselben model.hidden und model.memory sein, hat aber kein %1 mit %2.</translation>
    </message>
    <message>
        <source>The range of the imagined returns, by which advantages are divided. It is at least 1.</source>
        <translation>Die Spanne der vorgestellten Erträge, durch die die Vorteile geteilt werden. Sie ist mindestens 1.</translation>
    </message>
    <message>
        <source>The replay memory keeps the model&apos;s state at one in so many steps, and sequences begin only there.</source>
        <translation>Der Replay-Speicher behält den Zustand des Modells bei einem von so vielen Schritten, und Sequenzen beginnen nur dort.</translation>
    </message>
    <message>
        <source>The shards need GPUs of one model, and %1 are %2.</source>
        <translation>Die Shards brauchen GPUs eines Modells, und %1 sind %2.</translation>
    </message>
    <message>
        <source>The share of the way that the critic&apos;s slow copy moves in each update.</source>
        <translation>Der Anteil des Weges, den die langsame Kopie des Kritikers in jedem Schritt zurücklegt.</translation>
    </message>
    <message>
        <source>The side of each convolution&apos;s kernel, an odd number.</source>
        <translation>Die Seitenlänge des Kerns jeder Faltung, eine ungerade Zahl.</translation>
    </message>
    <message>
        <source>The size of the recurrent state, a multiple of 8; 0 takes that of model.size.</source>
        <translation>Die Größe des rekurrenten Zustands, ein Vielfaches von 8; 0 nimmt die von model.size.</translation>
    </message>
    <message>
        <source>The squared error of the decoded observation, summed over its pixels and numbers.</source>
        <translation>Der quadratische Fehler der dekodierten Beobachtung, summiert über ihre Pixel und Zahlen.</translation>
    </message>
    <message>
        <source>The steps of each of those.</source>
        <translation>Die Schritte jeder dieser Sequenzen.</translation>
    </message>
    <message>
        <source>The steps that are imagined from each replayed state.</source>
        <translation>Die Schritte, die von jedem wiederholten Zustand aus vorgestellt werden.</translation>
    </message>
    <message>
        <source>The trainer &apos;%1&apos; uses one GPU, and %2 names %3.</source>
        <translation>Der Trainer „%1“ nutzt eine GPU, und %2 nennt %3.</translation>
    </message>
    <message>
        <source>The units of that cell.</source>
        <translation>Die Einheiten dieser Zelle.</translation>
    </message>
    <message>
        <source>The values over which rewards and returns are predicted, an odd number.</source>
        <translation>Die Werte, über denen Belohnungen und Erträge vorhergesagt werden, eine ungerade Zahl.</translation>
    </message>
    <message>
        <source>The width of each hidden layer; 0 takes that of model.size.</source>
        <translation>Die Breite jeder verborgenen Schicht; 0 nimmt die von model.size.</translation>
    </message>
    <message>
        <source>Until this step it only acts, and does not learn.</source>
        <translation>Bis zu diesem Schritt handelt er nur und lernt nicht.</translation>
    </message>
    <message>
        <source>With a memory, each rollout is cut into sequences of this many steps, through which gradients flow back; 0 leaves it whole.</source>
        <translation>Mit einem Gedächtnis wird jedes Rollout in Sequenzen aus so vielen Schritten geschnitten, durch die die Gradienten zurückfließen; 0 lässt es ganz.</translation>
    </message>
    <message>
        <source>compute.shards is %1, which does not divide a batch of %2 (%3). Change one of them.</source>
        <translation>compute.shards ist %1 und teilt einen Batch von %2 (%3) nicht. Ändern Sie eines davon.</translation>
    </message>
    <message>
        <source>model.recurrent_units must be a multiple of %1, not %2.</source>
        <translation>model.recurrent_units muss ein Vielfaches von %1 sein, nicht %2.</translation>
    </message>
    <message>
        <source>pictures of %1 × %2 × %3 and %4 numbers</source>
        <translation>Bilder von %1 × %2 × %3 und %4 Zahlen</translation>
    </message>
    <message>
        <source>ppo.sequence_steps is %1, which does not divide ppo.rollout_steps, %2.</source>
        <translation>ppo.sequence_steps ist %1 und teilt ppo.rollout_steps, %2, nicht.</translation>
    </message>
    <message>
        <source>tiny trains on a CPU. The others are the paper&apos;s sizes, named by their weights for pictures of 64 × 64.</source>
        <translation>tiny trainiert auf einer CPU. Die anderen sind die Größen des Artikels, benannt nach ihren Gewichten für Bilder von 64 × 64.</translation>
    </message>
    <message>
        <source>%1 is a D4RL file, which does not say where the parts of a Dict or a Tuple space lie. Use a Minari data set, or flatten the environment.</source>
        <translation>%1 ist eine D4RL-Datei, die nicht sagt, wo die Teile eines Dict- oder Tuple-Raums liegen. Nehmen Sie einen Minari-Datensatz, oder flachen Sie die Umgebung ab.</translation>
    </message>
    <message>
        <source>A sequence of %1 steps, with the steps back to the state before it, is longer than the replay memory holds for each of %2 environments. Raise replay.capacity to %3 or more, or lower train.sequence_steps.</source>
        <translation>Eine Sequenz von %1 Schritten ist mit den Schritten bis zum Zustand davor länger als das, was der Replay-Speicher für jede von %2 Umgebungen fasst. Erhöhen Sie replay.capacity auf %3 oder mehr, oder senken Sie train.sequence_steps.</translation>
    </message>
    <message>
        <source>The environment declares no time limit, so evaluations are cut off after %1 steps. If its episodes do not end by themselves, set one in env.options, as in max_episode_steps=200.</source>
        <translation>Die Umgebung gibt kein Zeitlimit an, daher werden Auswertungen nach %1 Schritten abgebrochen. Wenn ihre Episoden nicht von selbst enden, setzen Sie eines in env.options, wie in max_episode_steps=200.</translation>
    </message>
    <message>
        <source>ppo.minibatches is %1, but the number of sequences in a rollout is %2. Lower it, raise env.count, or cut the rollout with ppo.sequence_steps.</source>
        <translation>ppo.minibatches ist %1, aber die Zahl der Sequenzen in einem Rollout ist %2. Senken Sie den Wert, erhöhen Sie env.count, oder schneiden Sie das Rollout mit ppo.sequence_steps.</translation>
    </message>
    <message>
        <source>train.sequence_steps is %1, and must be at least replay.latent_every, which is %2 and can change only in a new run.</source>
        <translation>train.sequence_steps ist %1 und muss mindestens replay.latent_every sein, das %2 ist und sich nur in einem neuen Lauf ändern kann.</translation>
    </message>
    <message>
        <source>%1 modules have changed, among them %2</source>
        <translation>%1 Module haben sich geändert, darunter %2</translation>
    </message>
    <message>
        <source>The script runs in the folder of the same path on %1, where these files are missing or differ from yours: %2.</source>
        <translation>Das Skript läuft auf %1 im Ordner mit demselben Pfad, wo diese Dateien fehlen oder von Ihren abweichen: %2.</translation>
    </message>
    <message>
        <source>the module %1 has changed</source>
        <translation>das Modul %1 hat sich geändert</translation>
    </message>
</context>
<context>
    <name>Figure</name>
    <message>
        <source>An axis must end above its start.</source>
        <translation>Eine Achse muss oberhalb ihres Anfangs enden.</translation>
    </message>
    <message>
        <source>A logarithmic axis has only values above 0.</source>
        <translation>Eine logarithmische Achse hat nur Werte über 0.</translation>
    </message>
    <message>
        <source>No point lies in this range.</source>
        <translation>In diesem Bereich liegt kein Punkt.</translation>
    </message>
    <message>
        <source>band from lowest to highest</source>
        <translation>Band vom niedrigsten zum höchsten Wert</translation>
    </message>
    <message>
        <source>smoothing %1</source>
        <translation>Glättung %1</translation>
    </message>
    <message>
        <source>The labels leave no room for the plot. Make it larger, or the font smaller.</source>
        <translation>Die Beschriftungen lassen dem Diagramm keinen Platz. Vergrößern Sie es, oder verkleinern Sie die Schrift.</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>Titel</translation>
    </message>
    <message>
        <source>Label of x</source>
        <translation>Beschriftung von x</translation>
    </message>
    <message>
        <source>x from</source>
        <translation>x von</translation>
    </message>
    <message>
        <source>x to</source>
        <translation>x bis</translation>
    </message>
    <message>
        <source>Log x</source>
        <translation>x logarithmisch</translation>
    </message>
    <message>
        <source>Label of y</source>
        <translation>Beschriftung von y</translation>
    </message>
    <message>
        <source>y from</source>
        <translation>y von</translation>
    </message>
    <message>
        <source>y to</source>
        <translation>y bis</translation>
    </message>
    <message>
        <source>Log y</source>
        <translation>y logarithmisch</translation>
    </message>
    <message>
        <source>Width in mm</source>
        <translation>Breite in mm</translation>
    </message>
    <message>
        <source>Height in mm</source>
        <translation>Höhe in mm</translation>
    </message>
    <message>
        <source>Font size in pt</source>
        <translation>Schriftgröße in pt</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>Legende</translation>
    </message>
    <message>
        <source>Note on bands and smoothing</source>
        <translation>Hinweis zu Bändern und Glättung</translation>
    </message>
    <message>
        <source>A figure&apos;s file must end in .svg, .pdf or .png, and %1 does not.</source>
        <translation>Die Datei einer Abbildung muss auf .svg, .pdf oder .png enden, und %1 tut das nicht.</translation>
    </message>
    <message>
        <source>mean</source>
        <translation>Mittelwert</translation>
    </message>
    <message>
        <source>median</source>
        <translation>Median</translation>
    </message>
    <message>
        <source>interquartile mean</source>
        <translation>Interquartilsmittel</translation>
    </message>
</context>
<context>
    <name>Language</name>
    <message>
        <source>machine-translated</source>
        <extracomment>Shown beside the name of this language in the preferences. It says who made this file.</extracomment>
        <translatorcomment>This whole file is machine-translated: a language model wrote it, and no native speaker has checked it.</translatorcomment>
        <translation>maschinell übersetzt</translation>
    </message>
</context>
<context>
    <name>MenuEntry</name>
    <message>
        <source>Espalier is now in the desktop&apos;s menu. To take it out, delete %1.</source>
        <translation>Espalier steht jetzt im Anwendungsmenü. Um es zu entfernen, löschen Sie %1.</translation>
    </message>
</context>
<context>
    <name>PlotCommand</name>
    <message>
        <source>Draws one metric of some runs into a file. It needs no display.</source>
        <translation>Zeichnet eine Metrik einiger Läufe in eine Datei. Eine Anzeige ist nicht nötig.</translation>
    </message>
    <message>
        <source>Runs or sweeps.</source>
        <translation>Läufe oder Sweeps.</translation>
    </message>
    <message>
        <source>The workspace&apos;s folder.</source>
        <translation>Der Ordner des Arbeitsbereichs.</translation>
    </message>
    <message>
        <source>The metric.</source>
        <translation>Die Metrik.</translation>
    </message>
    <message>
        <source>A file that ends in .svg, .pdf or .png.</source>
        <translation>Eine Datei, die auf .svg, .pdf oder .png endet.</translation>
    </message>
    <message>
        <source>Replace an existing file.</source>
        <translation>Eine vorhandene Datei ersetzen.</translation>
    </message>
    <message>
        <source>Only the runs that match; without RUN, of all runs.</source>
        <translation>Nur die passenden Läufe; ohne RUN aus allen Läufen.</translation>
    </message>
    <message>
        <source>Draw the runs that share this setting&apos;s value as one curve; may be repeated.</source>
        <translation>Läufe mit gleichem Wert dieser Einstellung als eine Kurve zeichnen; wiederholbar.</translation>
    </message>
    <message>
        <source>Draw the runs that differ only in their seed as one curve.</source>
        <translation>Läufe, die sich nur im Seed unterscheiden, als eine Kurve zeichnen.</translation>
    </message>
    <message>
        <source>For groups: ci, std, sem, median or iqm.</source>
        <translation>Für Gruppen: ci, std, sem, median oder iqm.</translation>
    </message>
    <message>
        <source>From 0 to 0.99.</source>
        <translation>Von 0 bis 0.99.</translation>
    </message>
    <message>
        <source>steps, updates, seconds or clock.</source>
        <translation>steps, updates, seconds oder clock.</translation>
    </message>
    <message>
        <source>Leave out: %1</source>
        <translation>Weglassen: %1</translation>
    </message>
    <message>
        <source>Give runs, a metric and a file, as in: espalier plot RUN --key eval/return --out figure.pdf</source>
        <translation>Geben Sie Läufe, eine Metrik und eine Datei an, etwa: espalier plot RUN --key eval/return --out figure.pdf</translation>
    </message>
    <message>
        <source>None of these runs has a point to draw on this axis.</source>
        <translation>Keiner dieser Läufe hat auf dieser Achse einen Punkt.</translation>
    </message>
</context>
<context>
    <name>Predictions</name>
    <message>
        <source>Under each picture: the prediction, then the truth.</source>
        <translation>Unter jedem Bild: die Vorhersage, dann der wahre Wert.</translation>
    </message>
    <message>
        <source>Prediction</source>
        <translation>Vorhersage</translation>
    </message>
    <message>
        <source>Truth</source>
        <translation>Wahrer Wert</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>Eingabe</translation>
    </message>
</context>
<context>
    <name>Presentation</name>
    <message>
        <source>Side branch · ends at %1</source>
        <translation>Seitenzweig · endet bei %1</translation>
    </message>
    <message>
        <source>Queued · waiting for a slot on %1</source>
        <translation>Eingereiht · wartet auf %1</translation>
    </message>
    <message>
        <source>Saving and stopping</source>
        <translation>Speichert und stoppt</translation>
    </message>
    <message>
        <source>Running · %1</source>
        <translation>Aktiv · %1</translation>
    </message>
    <message>
        <source>Running · %1 · %2 left</source>
        <translation>Aktiv · %1 · noch %2</translation>
    </message>
    <message>
        <source>Stopped at %1</source>
        <translation>Gestoppt bei %1</translation>
    </message>
    <message>
        <source>Interrupted · resumes from %1</source>
        <translation>Unterbrochen · weiter ab %1</translation>
    </message>
    <message>
        <source>Failed · %1</source>
        <translation>Fehlgeschlagen · %1</translation>
    </message>
    <message>
        <source>Archived · %1</source>
        <translation>Archiviert · %1</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>%1 mehr</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>Schritt %1</translation>
    </message>
    <message>
        <source>%1 running</source>
        <translation>%1 aktiv</translation>
    </message>
    <message>
        <source>%1 queued</source>
        <translation>%1 eingereiht</translation>
    </message>
    <message>
        <source>Nothing is training</source>
        <translation>Kein Training aktiv</translation>
    </message>
    <message>
        <source>only the first %1 runs are drawn</source>
        <translation>nur die ersten %1 Läufe werden gezeichnet</translation>
    </message>
    <message>
        <source>reading…</source>
        <translation>liest…</translation>
    </message>
    <message>
        <source>%1 · %2 of %3 used</source>
        <translation>%1 · %2 von %3 belegt</translation>
    </message>
    <message>
        <source>no GPU</source>
        <translation>keine GPU</translation>
    </message>
    <message>
        <source>workspace %1 · %2 free</source>
        <translation>Arbeitsbereich %1 · %2 frei</translation>
    </message>
    <message>
        <source>Stopping · %1</source>
        <translation>Stoppt · %1</translation>
    </message>
    <message>
        <source>Queued · %1</source>
        <translation>Wartet · %1</translation>
    </message>
    <message>
        <source>Diverged</source>
        <translation>Divergiert</translation>
    </message>
    <message>
        <source>Stalled</source>
        <translation>Stockt</translation>
    </message>
    <message>
        <source>Disk filling</source>
        <translation>Platte füllt sich</translation>
    </message>
    <message>
        <source>Dropped at %1</source>
        <translation>Ausgeschieden bei %1</translation>
    </message>
    <message>
        <source>Waiting at %1</source>
        <translation>Wartet bei %1</translation>
    </message>
    <message>
        <source>Finished · %1</source>
        <translation>Abgeschlossen · %1</translation>
    </message>
    <message>
        <source>Finished early · %1</source>
        <translation>Vorzeitig abgeschlossen · %1</translation>
    </message>
    <message>
        <source>1 step</source>
        <translation>1 Schritt</translation>
    </message>
    <message>
        <source>%1 steps</source>
        <translation>%1 Schritte</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Lauf</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>Wertung</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>Trained for</source>
        <translation>Trainingszeit</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>Begonnen</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projekt</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>Sweep</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>Rezept</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>Tags</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>deleting the selection would free %1</source>
        <translation>Löschen der Auswahl gäbe %1 frei</translation>
    </message>
</context>
<context>
    <name>QApplication</name>
    <message>
        <source>Espalier: version control for training.</source>
        <translation>Espalier: Versionsverwaltung für das Training.</translation>
    </message>
    <message>
        <source>The workspace&apos;s folder; else $ESPALIER_WORKSPACE, else espalier in the XDG data folder.</source>
        <translation>Der Ordner des Arbeitsbereichs; sonst $ESPALIER_WORKSPACE, sonst espalier im XDG-Datenordner.</translation>
    </message>
    <message>
        <source>light or dark; else as in the preferences.</source>
        <translation>light oder dark; sonst wie in den Voreinstellungen.</translation>
    </message>
    <message>
        <source>Resumes this run; may be repeated.</source>
        <translation>Setzt diesen Lauf fort; mehrfach möglich.</translation>
    </message>
    <message>
        <source>Adds Espalier to the desktop&apos;s menu, and exits.</source>
        <translation>Fügt Espalier dem Anwendungsmenü hinzu und beendet sich.</translation>
    </message>
    <message>
        <source>There is no display to open a window on, so connect with ssh -X, or work in a terminal with espalier-cli.</source>
        <translation>Es gibt keine Anzeige für ein Fenster. Verbinden Sie sich daher mit ssh -X, oder verwenden Sie espalier-cli im Terminal.</translation>
    </message>
    <message>
        <source>To draw a figure without a window, see: espalier plot --help</source>
        <translation>Eine Abbildung ohne Fenster zeichnen: espalier plot --help</translation>
    </message>
</context>
<context>
    <name>ShownRun</name>
    <message>
        <source>Failed at step %1: %2</source>
        <translation>Fehlgeschlagen bei Schritt %1: %2</translation>
    </message>
    <message>
        <source>Interrupted at step %1</source>
        <translation>Unterbrochen bei Schritt %1</translation>
    </message>
    <message>
        <source>Damaged</source>
        <translation>Beschädigt</translation>
    </message>
    <message>
        <source>The state was not finite, and was not saved</source>
        <translation>Der Zustand war nicht endlich und wurde nicht gespeichert</translation>
    </message>
    <message>
        <source>Interrupted: what came after this was not saved</source>
        <translation>Unterbrochen: Was danach kam, wurde nicht gespeichert</translation>
    </message>
    <message>
        <source>side branch</source>
        <translation>Seitenzweig</translation>
    </message>
    <message>
        <source>weights only</source>
        <translation>nur Gewichte</translation>
    </message>
    <message>
        <source>only %1</source>
        <translation>nur %1</translation>
    </message>
    <message>
        <source>not exact</source>
        <translation>nicht exakt</translation>
    </message>
    <message>
        <source>unchanged</source>
        <translation>unverändert</translation>
    </message>
    <message>
        <source>The middle is left out here. &apos;espalier-cli log&apos; prints it.</source>
        <translation>Die Mitte ist hier ausgelassen. „espalier-cli log“ gibt sie aus.</translation>
    </message>
</context>
<context>
    <name>Timeline</name>
    <message>
        <source>Checkpoint at %1</source>
        <translation>Checkpoint bei %1</translation>
    </message>
    <message numerus="yes">
        <source>%n checkpoints from %1 to %2. Click to zoom in.</source>
        <translation>
            <numerusform>%n Checkpoint von %1 bis %2. Klicken vergrößert.</numerusform>
            <numerusform>%n Checkpoints von %1 bis %2. Klicken vergrößert.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Unit</name>
    <message>
        <source>steps</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>off</source>
        <translation>aus</translation>
    </message>
</context>
<context>
    <name>Words</name>
    <message>
        <source>In another workspace</source>
        <translation>In einem anderen Arbeitsbereich</translation>
    </message>
    <message>
        <source>It is saving, to give way.</source>
        <translation>Er speichert, um Platz zu machen.</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartend</translation>
    </message>
</context>
<context>
    <name>espalier::Actions</name>
    <message>
        <source>No workspace is open.</source>
        <translation>Kein Arbeitsbereich ist geöffnet.</translation>
    </message>
    <message>
        <source>The workspace is read-only.</source>
        <translation>Der Arbeitsbereich ist schreibgeschützt.</translation>
    </message>
    <message>
        <source>No plot is in view.</source>
        <translation>Kein Diagramm ist sichtbar.</translation>
    </message>
    <message>
        <source>Nothing was deleted in the last minute.</source>
        <translation>In der letzten Minute wurde nichts gelöscht.</translation>
    </message>
    <message>
        <source>Select a run first.</source>
        <translation>Wählen Sie zuerst einen Lauf aus.</translation>
    </message>
    <message>
        <source>This run needs a newer version of Espalier.</source>
        <translation>Dieser Lauf braucht eine neuere Version von Espalier.</translation>
    </message>
    <message>
        <source>Select a single run for this.</source>
        <translation>Wählen Sie dafür einen einzelnen Lauf aus.</translation>
    </message>
    <message>
        <source>This run is not training.</source>
        <translation>Dieser Lauf trainiert nicht.</translation>
    </message>
    <message>
        <source>None of these runs is training.</source>
        <translation>Keiner dieser Läufe trainiert.</translation>
    </message>
    <message>
        <source>This run is training. Stop it first.</source>
        <translation>Dieser Lauf trainiert. Stoppen Sie ihn zuerst.</translation>
    </message>
    <message>
        <source>Some of these runs are training. Stop them first.</source>
        <translation>Einige dieser Läufe trainieren. Stoppen Sie sie zuerst.</translation>
    </message>
    <message>
        <source>This run has no checkpoint yet.</source>
        <translation>Dieser Lauf hat noch keinen Checkpoint.</translation>
    </message>
    <message>
        <source>Click a checkpoint on the timeline first.</source>
        <translation>Klicken Sie zuerst auf einen Checkpoint in der Zeitleiste.</translation>
    </message>
    <message>
        <source>This checkpoint is damaged.</source>
        <translation>Dieser Checkpoint ist beschädigt.</translation>
    </message>
    <message>
        <source>It is saving and stopping.</source>
        <translation>Er wird gerade gespeichert und gestoppt.</translation>
    </message>
    <message>
        <source>None of these runs has stopped short of its end.</source>
        <translation>Keiner dieser Läufe wurde vor seinem Ende gestoppt.</translation>
    </message>
    <message>
        <source>This run has no built-in environment to draw.</source>
        <translation>Dieser Lauf hat keine eingebaute Umgebung, die sich zeichnen ließe.</translation>
    </message>
    <message>
        <source>No fork is keeping this checkpoint.</source>
        <translation>Kein Fork hält diesen Checkpoint.</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>Lösen</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>Anheften</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>Archivieren</translation>
    </message>
    <message>
        <source>Unarchive</source>
        <translation>Aus dem Archiv holen</translation>
    </message>
    <message>
        <source>Start…</source>
        <translation>Starten…</translation>
    </message>
    <message>
        <source>Train a new run from a recipe</source>
        <translation>Einen neuen Lauf nach einem Rezept trainieren</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Starten</translation>
    </message>
    <message>
        <source>Train this recipe as it is</source>
        <translation>Dieses Rezept unverändert trainieren</translation>
    </message>
    <message>
        <source>Change settings…</source>
        <translation>Einstellungen ändern…</translation>
    </message>
    <message>
        <source>See and change the recipe&apos;s settings first</source>
        <translation>Die Einstellungen des Rezepts vorher ansehen und ändern</translation>
    </message>
    <message>
        <source>Start from its settings…</source>
        <translation>Mit seinen Einstellungen starten…</translation>
    </message>
    <message>
        <source>Train a new run from fresh weights, with this run&apos;s settings</source>
        <translation>Einen neuen Lauf mit frischen Gewichten und den Einstellungen dieses Laufs trainieren</translation>
    </message>
    <message>
        <source>Open your own script…</source>
        <translation>Eigenes Skript öffnen…</translation>
    </message>
    <message>
        <source>Train a Python script or a recipe file</source>
        <translation>Ein Python-Skript oder eine Rezeptdatei trainieren</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Stoppen</translation>
    </message>
    <message>
        <source>Save a checkpoint and stop</source>
        <translation>Einen Checkpoint speichern und stoppen</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>Continue from the newest checkpoint</source>
        <translation>Vom neuesten Checkpoint aus fortsetzen</translation>
    </message>
    <message>
        <source>Resume with changes…</source>
        <translation>Mit Änderungen fortsetzen…</translation>
    </message>
    <message>
        <source>Continue with other settings, or on another device</source>
        <translation>Mit anderen Einstellungen oder auf einem anderen Gerät fortsetzen</translation>
    </message>
    <message>
        <source>Fork…</source>
        <translation>Forken…</translation>
    </message>
    <message>
        <source>Train a new run from the selected checkpoint, or else the newest</source>
        <translation>Einen neuen Lauf ab dem ausgewählten, sonst dem neuesten Checkpoint trainieren</translation>
    </message>
    <message>
        <source>Checkpoint now</source>
        <translation>Checkpoint jetzt</translation>
    </message>
    <message>
        <source>Save a checkpoint and keep training</source>
        <translation>Einen Checkpoint speichern und weiter trainieren</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>Export…</translation>
    </message>
    <message>
        <source>Write the selected checkpoint, or else the newest, to a file</source>
        <translation>Den ausgewählten, sonst den neuesten Checkpoint in eine Datei schreiben</translation>
    </message>
    <message>
        <source>Import a bundle…</source>
        <translation>Bundle importieren…</translation>
    </message>
    <message>
        <source>Add a run from another workspace</source>
        <translation>Einen Lauf aus einem anderen Arbeitsbereich hinzufügen</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>Umbenennen…</translation>
    </message>
    <message>
        <source>Give the run another name</source>
        <translation>Dem Lauf einen anderen Namen geben</translation>
    </message>
    <message>
        <source>Tags…</source>
        <translation>Tags…</translation>
    </message>
    <message>
        <source>Add or remove tags</source>
        <translation>Tags hinzufügen oder entfernen</translation>
    </message>
    <message>
        <source>An archived run is kept, but not listed</source>
        <translation>Ein archivierter Lauf bleibt erhalten, wird aber nicht aufgelistet</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Forks are not affected. It can be undone for a minute</source>
        <translation>Forks sind nicht betroffen. Lässt sich eine Minute lang rückgängig machen</translation>
    </message>
    <message>
        <source>Undo deletion</source>
        <translation>Löschen rückgängig machen</translation>
    </message>
    <message>
        <source>Bring back the runs that were deleted last</source>
        <translation>Die zuletzt gelöschten Läufe zurückholen</translation>
    </message>
    <message>
        <source>Resume here</source>
        <translation>Hier fortsetzen</translation>
    </message>
    <message>
        <source>Continue the run from this checkpoint. What came after it is kept as a side branch</source>
        <translation>Den Lauf ab diesem Checkpoint fortsetzen. Was danach kam, bleibt als Seitenzweig erhalten</translation>
    </message>
    <message>
        <source>Fork here…</source>
        <translation>Hier forken…</translation>
    </message>
    <message>
        <source>Train a new run from this checkpoint</source>
        <translation>Einen neuen Lauf ab diesem Checkpoint trainieren</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>Ansehen</translation>
    </message>
    <message>
        <source>Play an episode from this checkpoint</source>
        <translation>Eine Episode mit diesem Checkpoint abspielen</translation>
    </message>
    <message>
        <source>A pinned checkpoint is never pruned</source>
        <translation>Ein angehefteter Checkpoint wird nie bereinigt</translation>
    </message>
    <message>
        <source>Release fork point</source>
        <translation>Fork-Punkt freigeben</translation>
    </message>
    <message>
        <source>Stop keeping this checkpoint for the forks that start here</source>
        <translation>Diesen Checkpoint nicht mehr für die Forks behalten, die hier beginnen</translation>
    </message>
    <message>
        <source>Sweep…</source>
        <translation>Sweep…</translation>
    </message>
    <message>
        <source>Train many runs, to search for good settings</source>
        <translation>Viele Läufe trainieren, um gute Einstellungen zu finden</translation>
    </message>
    <message>
        <source>Open a sweep file…</source>
        <translation>Sweep-Datei öffnen…</translation>
    </message>
    <message>
        <source>Start the sweep that a TOML file describes</source>
        <translation>Den Sweep starten, den eine TOML-Datei beschreibt</translation>
    </message>
    <message>
        <source>Fork many…</source>
        <translation>Mehrfach forken…</translation>
    </message>
    <message>
        <source>Train a fork for each of several values and seeds</source>
        <translation>Für mehrere Werte und Seeds je einen Fork trainieren</translation>
    </message>
    <message>
        <source>Go to this step…</source>
        <translation>Zu diesem Schritt gehen…</translation>
    </message>
    <message>
        <source>Replay to any step, to fork, export or watch from there</source>
        <translation>Bis zu einem beliebigen Schritt nachrechnen, um dort zu forken, zu exportieren oder zuzusehen</translation>
    </message>
    <message>
        <source>Look closer…</source>
        <translation>Nahaufnahme…</translation>
    </message>
    <message>
        <source>Replay the range in view, and record every iteration</source>
        <translation>Den sichtbaren Bereich nachrechnen und jede Iteration aufzeichnen</translation>
    </message>
    <message>
        <source>Verify…</source>
        <translation>Prüfen…</translation>
    </message>
    <message>
        <source>Replay between the checkpoints, and compare</source>
        <translation>Zwischen den Checkpoints nachrechnen und vergleichen</translation>
    </message>
    <message>
        <source>Save plot&apos;s data as CSV…</source>
        <translation>Diagrammdaten als CSV speichern…</translation>
    </message>
    <message>
        <source>Every recorded point of the runs that are shown</source>
        <translation>Jeder aufgezeichnete Punkt der gezeigten Läufe</translation>
    </message>
    <message>
        <source>Toggle favourite</source>
        <translation>Favorit umschalten</translation>
    </message>
    <message>
        <source>Favourite plots come first</source>
        <translation>Favorisierte Diagramme stehen vorn</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>Vergrößern</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>Verkleinern</translation>
    </message>
    <message>
        <source>Show all and follow</source>
        <translation>Alles zeigen und folgen</translation>
    </message>
    <message>
        <source>Plots</source>
        <translation>Kurven</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleich</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Protokoll</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>Filter runs</source>
        <translation>Läufe filtern</translation>
    </message>
    <message>
        <source>Find a metric</source>
        <translation>Metrik suchen</translation>
    </message>
    <message>
        <source>Open a workspace…</source>
        <translation>Arbeitsbereich öffnen…</translation>
    </message>
    <message>
        <source>In a window of its own. An empty folder becomes a new one</source>
        <translation>In einem eigenen Fenster. Ein leerer Ordner wird zu einem neuen Arbeitsbereich</translation>
    </message>
    <message>
        <source>Preferences…</source>
        <translation>Voreinstellungen…</translation>
    </message>
    <message>
        <source>About</source>
        <translation>Über Espalier</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Beenden</translation>
    </message>
    <message>
        <source>Recent workspaces</source>
        <translation>Letzte Arbeitsbereiche</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>&amp;Bearbeiten</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>&amp;Lauf</translation>
    </message>
    <message>
        <source>&amp;Checkpoint</source>
        <translation>&amp;Checkpoint</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>&amp;Ansicht</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>Aktionen</translation>
    </message>
    <message>
        <source>Sync to another workspace…</source>
        <translation>Anderen Arbeitsbereich abgleichen…</translation>
    </message>
    <message>
        <source>Copy to another workspace what it lacks</source>
        <translation>In einen anderen Arbeitsbereich kopieren, was ihm fehlt</translation>
    </message>
    <message>
        <source>Add to the desktop&apos;s menu</source>
        <translation>Zum Anwendungsmenü hinzufügen</translation>
    </message>
    <message>
        <source>A close-up, or a run from another tool, can only be viewed.</source>
        <translation>Eine Nahaufnahme oder ein Lauf aus einem anderen Werkzeug lässt sich nur ansehen.</translation>
    </message>
    <message>
        <source>This run is only recorded, so it has no state to go on from.</source>
        <translation>Dieser Lauf wird nur aufgezeichnet und hat daher keinen Zustand zum Fortsetzen.</translation>
    </message>
    <message>
        <source>Import other tools&apos; runs…</source>
        <translation>Läufe anderer Werkzeuge importieren…</translation>
    </message>
    <message>
        <source>Add logs of TensorBoard, Lightning or MLflow, to plot beside new runs</source>
        <translation>Protokolle von TensorBoard, Lightning oder MLflow hinzufügen, um sie neben neuen Läufen darzustellen</translation>
    </message>
    <message>
        <source>There is no sweep yet.</source>
        <translation>Es gibt noch keinen Sweep.</translation>
    </message>
    <message>
        <source>This run is about to resume.</source>
        <translation>Dieser Lauf wird gleich fortgesetzt.</translation>
    </message>
    <message>
        <source>This run has raised no alert.</source>
        <translation>Dieser Lauf hat keine Warnung ausgelöst.</translation>
    </message>
    <message>
        <source>Move to a project…</source>
        <translation>In ein Projekt verschieben…</translation>
    </message>
    <message>
        <source>A new name makes a new project</source>
        <translation>Ein neuer Name legt ein neues Projekt an</translation>
    </message>
    <message>
        <source>Prune…</source>
        <translation>Bereinigen…</translation>
    </message>
    <message>
        <source>Keep fewer of the selected runs&apos; checkpoints</source>
        <translation>Weniger Checkpoints der ausgewählten Läufe behalten</translation>
    </message>
    <message>
        <source>Show the newest sweep</source>
        <translation>Neuesten Sweep zeigen</translation>
    </message>
    <message>
        <source>See which settings won, and stop or resume the sweep</source>
        <translation>Sehen, welche Einstellungen gewonnen haben, und den Sweep stoppen oder fortsetzen</translation>
    </message>
    <message>
        <source>Train a new run from this point of the curve</source>
        <translation>Einen neuen Lauf ab diesem Punkt der Kurve trainieren</translation>
    </message>
    <message>
        <source>Fork from before the trouble…</source>
        <translation>Vor dem Problem forken…</translation>
    </message>
    <message>
        <source>Train a new run from the last checkpoint before this run&apos;s alert</source>
        <translation>Einen neuen Lauf ab dem letzten Checkpoint vor der Warnung dieses Laufs trainieren</translation>
    </message>
    <message>
        <source>Figure…</source>
        <translation>Abbildung…</translation>
    </message>
    <message>
        <source>Set the axes of the plot that was last under the mouse, and save it as SVG, PDF or PNG</source>
        <translation>Die Achsen des Diagramms festlegen, das zuletzt unter der Maus war, und es als SVG, PDF oder PNG speichern</translation>
    </message>
    <message>
        <source>Fill the window with this plot</source>
        <translation>Fenster mit diesem Diagramm füllen</translation>
    </message>
    <message>
        <source>Escape goes back</source>
        <translation>Escape führt zurück</translation>
    </message>
    <message>
        <source>Study</source>
        <translation>Studie</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>Gruppen</translation>
    </message>
    <message>
        <source>Table of runs</source>
        <translation>Tabelle der Läufe</translation>
    </message>
    <message>
        <source>Show runs and projects</source>
        <translation>Läufe und Projekte zeigen</translation>
    </message>
    <message>
        <source>Show the timeline</source>
        <translation>Zeitleiste zeigen</translation>
    </message>
    <message>
        <source>Show details</source>
        <translation>Details zeigen</translation>
    </message>
    <message>
        <source>This run has no checkpoint left. Use Go to this step to replay one.</source>
        <translation>Dieser Lauf hat keinen Checkpoint mehr. Rechnen Sie mit „Zu diesem Schritt gehen“ einen nach.</translation>
    </message>
    <message>
        <source>This run does not wait in this machine&apos;s queue.</source>
        <translation>Dieser Lauf wartet nicht in der Warteschlange dieses Rechners.</translation>
    </message>
    <message>
        <source>Run now</source>
        <translation>Jetzt ausführen</translation>
    </message>
    <message>
        <source>Have another run saved and queued again, so that this one trains at once</source>
        <translation>Einen anderen Lauf speichern und wieder einreihen, damit dieser sofort trainiert</translation>
    </message>
</context>
<context>
    <name>espalier::ArrangementButton</name>
    <message>
        <source>Colour runs</source>
        <translation>Läufe färben</translation>
    </message>
    <message>
        <source>Group runs</source>
        <translation>Läufe gruppieren</translation>
    </message>
    <message>
        <source>Colour</source>
        <translation>Farbe</translation>
    </message>
    <message>
        <source>Groups have colours of their own.</source>
        <translation>Gruppen haben eigene Farben.</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>Gruppe</translation>
    </message>
    <message>
        <source>Over seeds</source>
        <translation>Über Seeds</translation>
    </message>
    <message>
        <source>By %1</source>
        <translation>Nach %1</translation>
    </message>
    <message>
        <source>Other settings</source>
        <translation>Weitere Einstellungen</translation>
    </message>
    <message>
        <source>No groups</source>
        <translation>Keine Gruppen</translation>
    </message>
    <message>
        <source>Runs that differ only in their seed</source>
        <translation>Läufe, die sich nur im Seed unterscheiden</translation>
    </message>
    <message>
        <source>By run, or by score if there are many</source>
        <translation>Nach Lauf, bei vielen nach Wertung</translation>
    </message>
    <message>
        <source>By run</source>
        <translation>Nach Lauf</translation>
    </message>
    <message>
        <source>By score</source>
        <translation>Nach Wertung</translation>
    </message>
</context>
<context>
    <name>espalier::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>Ausblenden</translation>
    </message>
    <message numerus="yes">
        <source>and %n more lines</source>
        <translation>
            <numerusform>und %n weitere Zeile</numerusform>
            <numerusform>und %n weitere Zeilen</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>espalier::CentralTabs</name>
    <message>
        <source>All settings</source>
        <translation>Alle Einstellungen</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>Kopieren</translation>
    </message>
    <message>
        <source>Copies the table, with exact values, for a spreadsheet</source>
        <translation>Kopiert die Tabelle mit exakten Werten, für eine Tabellenkalkulation</translation>
    </message>
    <message>
        <source>View</source>
        <translation>Ansicht</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Protokoll</translation>
    </message>
    <message>
        <source>Plots</source>
        <translation>Kurven</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>Vergleich</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>Ansehen</translation>
    </message>
    <message>
        <source>Histograms</source>
        <translation>Histogramme</translation>
    </message>
    <message>
        <source>Study</source>
        <translation>Studie</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>Gruppen</translation>
    </message>
</context>
<context>
    <name>espalier::CloseController</name>
    <message>
        <source>Runs are still training</source>
        <translation>Es trainieren noch Läufe</translation>
    </message>
    <message>
        <source>In the background they go on exactly as they would here. The next window shows them, and can stop them.</source>
        <translation>Im Hintergrund laufen sie genau so weiter wie hier. Das nächste Fenster zeigt sie und kann sie stoppen.</translation>
    </message>
    <message>
        <source>Save and stop</source>
        <translation>Speichern und stoppen</translation>
    </message>
    <message>
        <source>Keep training in the background</source>
        <translation>Im Hintergrund weiter trainieren</translation>
    </message>
    <message>
        <source>Saving the runs, and handing them to a background process…</source>
        <translation>Die Läufe werden gespeichert und an einen Hintergrundprozess übergeben…</translation>
    </message>
    <message>
        <source>Interrupted by a crash or a shutdown: %1.</source>
        <translation>Durch Absturz oder Herunterfahren unterbrochen: %1.</translation>
    </message>
    <message>
        <source>Stopped when the window closed: %1.</source>
        <translation>Beim Schließen des Fensters gestoppt: %1.</translation>
    </message>
</context>
<context>
    <name>espalier::CollectionList</name>
    <message>
        <source>All runs</source>
        <translation>Alle Läufe</translation>
    </message>
    <message>
        <source>%1 · sweep</source>
        <translation>%1 · Sweep</translation>
    </message>
    <message>
        <source>view</source>
        <translation>Ansicht</translation>
    </message>
    <message>
        <source>Projects, sweeps and views</source>
        <translation>Projekte, Sweeps und Ansichten</translation>
    </message>
    <message>
        <source>Delete this view</source>
        <translation>Diese Ansicht löschen</translation>
    </message>
    <message>
        <source>Projects</source>
        <translation>Projekte</translation>
    </message>
</context>
<context>
    <name>espalier::ColumnChooser</name>
    <message>
        <source>Columns</source>
        <translation>Spalten</translation>
    </message>
    <message>
        <source>%1 (metric)</source>
        <translation>%1 (Metrik)</translation>
    </message>
    <message>
        <source>Find a column</source>
        <translation>Spalte suchen</translation>
    </message>
    <message>
        <source>Those that differ</source>
        <translation>Die abweichenden</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>espalier::CompareTable</name>
    <message>
        <source>Comparison</source>
        <translation>Vergleich</translation>
    </message>
</context>
<context>
    <name>espalier::DistributionView</name>
    <message>
        <source>There are no finite values.</source>
        <translation>Es gibt keine endlichen Werte.</translation>
    </message>
</context>
<context>
    <name>espalier::EngineClient</name>
    <message>
        <source>It came in a bundle. Resume it on its own, to see its command.</source>
        <translation>Er stammt aus einem Bundle. Setzen Sie ihn einzeln fort, um seinen Befehl zu sehen.</translation>
    </message>
</context>
<context>
    <name>espalier::EpisodePlayer</name>
    <message>
        <source>Pause</source>
        <translation>Pause</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>Tempo</translation>
    </message>
    <message>
        <source>Play against it</source>
        <translation>Dagegen spielen</translation>
    </message>
    <message>
        <source>Checkpoint to watch</source>
        <translation>Gezeigter Checkpoint</translation>
    </message>
    <message>
        <source>Checkpoint to watch beside it</source>
        <translation>Daneben gezeigter Checkpoint</translation>
    </message>
    <message>
        <source>Step of the episode</source>
        <translation>Schritt der Episode</translation>
    </message>
    <message>
        <source>Speed ×%1</source>
        <translation>Tempo ×%1</translation>
    </message>
    <message>
        <source>Seed of the episode</source>
        <translation>Seed der Episode</translation>
    </message>
    <message>
        <source>Click a column, or use the arrow keys. With an odd seed you begin.</source>
        <translation>Klicken Sie auf eine Spalte, oder nutzen Sie die Pfeiltasten. Bei ungeradem Seed beginnen Sie.</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>Seed</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keiner</translation>
    </message>
    <message>
        <source>Compare with</source>
        <translation>Vergleichen mit</translation>
    </message>
    <message>
        <source>This run has no checkpoint yet.</source>
        <translation>Dieser Lauf hat noch keinen Checkpoint.</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>Lädt…</translation>
    </message>
    <message>
        <source>End the game</source>
        <translation>Partie beenden</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>Abspielen</translation>
    </message>
</context>
<context>
    <name>espalier::EpisodeView</name>
    <message>
        <source>Episode</source>
        <translation>Episode</translation>
    </message>
    <message>
        <source>ended at step %1 of %2</source>
        <translation>endete bei Schritt %1 von %2</translation>
    </message>
    <message>
        <source>step %1 of %2</source>
        <translation>Schritt %1 von %2</translation>
    </message>
    <message>
        <source>return %1</source>
        <translation>Return %1</translation>
    </message>
    <message>
        <source>the checkpoint wins</source>
        <translation>der Checkpoint gewinnt</translation>
    </message>
    <message>
        <source>the checkpoint loses</source>
        <translation>der Checkpoint verliert</translation>
    </message>
    <message>
        <source>a draw</source>
        <translation>Remis</translation>
    </message>
    <message>
        <source>move %1</source>
        <translation>Zug %1</translation>
    </message>
    <message>
        <source>your move</source>
        <translation>Sie sind am Zug</translation>
    </message>
</context>
<context>
    <name>espalier::Exporter</name>
    <message>
        <source>Save %1</source>
        <translation>%1 speichern</translation>
    </message>
    <message>
        <source>Save the table</source>
        <translation>Tabelle speichern</translation>
    </message>
    <message>
        <source>table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Export step %1</source>
        <translation>Schritt %1 exportieren</translation>
    </message>
    <message numerus="yes">
        <source>Export %n runs</source>
        <translation>
            <numerusform>%n Lauf exportieren</numerusform>
            <numerusform>%n Läufe exportieren</numerusform>
        </translation>
    </message>
    <message>
        <source>Each run is written into the folder under its name. No file is replaced.</source>
        <translation>Jeder Lauf wird unter seinem Namen in den Ordner geschrieben. Keine Datei wird ersetzt.</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exportieren</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>Format</translation>
    </message>
    <message>
        <source>Best checkpoint</source>
        <translation>Bester Checkpoint</translation>
    </message>
    <message>
        <source>Otherwise the newest.</source>
        <translation>Sonst der neueste.</translation>
    </message>
    <message>
        <source>Choose a folder.</source>
        <translation>Wählen Sie einen Ordner.</translation>
    </message>
    <message>
        <source>Wrote %1.</source>
        <translation>%1 geschrieben.</translation>
    </message>
    <message>
        <source>Wrote %1, but see these runs:</source>
        <translation>%1 geschrieben, aber beachten Sie diese Läufe:</translation>
    </message>
    <message>
        <source>Replace %1?</source>
        <translation>%1 ersetzen?</translation>
    </message>
    <message>
        <source>It exists already.</source>
        <translation>Die Datei gibt es schon.</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>Ersetzen</translation>
    </message>
</context>
<context>
    <name>espalier::FigureDialog</name>
    <message>
        <source>Figure of %1</source>
        <translation>Abbildung von %1</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Save as SVG, PDF or PNG…</source>
        <translation>Als SVG, PDF oder PNG speichern…</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>automatisch</translation>
    </message>
</context>
<context>
    <name>espalier::FilterField</name>
    <message>
        <source>Filter: name, tag:paper, lr &lt; 1e-3</source>
        <translation>Filter: Name, tag:paper, lr &lt; 1e-3</translation>
    </message>
    <message>
        <source>All terms must hold. A minus sign before one reverses it.
A word: in the name, tags or notes
lr &lt; 1e-3, eval/return &gt; 400, step &gt;= 50k
state:failed, tag:paper, project:drones, sweep:search
is:fork, is:branch, is:archived, is:troubled</source>
        <translation>Alle Begriffe müssen zutreffen. Ein Minus davor kehrt einen um.
Ein Wort: in Name, Tags oder Notizen
lr &lt; 1e-3, eval/return &gt; 400, step &gt;= 50k
state:failed, tag:paper, project:drones, sweep:search
is:fork, is:branch, is:archived, is:troubled</translation>
    </message>
    <message>
        <source>No run matches.</source>
        <translation>Kein Lauf passt.</translation>
    </message>
    <message>
        <source>No run is listed here.</source>
        <translation>Hier ist kein Lauf aufgeführt.</translation>
    </message>
    <message>
        <source>All runs are archived. Type is:archived to list them.</source>
        <translation>Alle Läufe sind archiviert. Geben Sie is:archived ein, um sie aufzulisten.</translation>
    </message>
</context>
<context>
    <name>espalier::Gallery</name>
    <message>
        <source>step %1</source>
        <translation>Schritt %1</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1 bei %2</translation>
    </message>
    <message>
        <source>Logged text</source>
        <translation>Aufgezeichneter Text</translation>
    </message>
    <message>
        <source>What to show</source>
        <translation>Was gezeigt wird</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Pause</translation>
    </message>
    <message>
        <source>Step on show</source>
        <translation>Gezeigter Schritt</translation>
    </message>
    <message>
        <source>Time in the video</source>
        <translation>Zeit im Video</translation>
    </message>
    <message>
        <source>Nothing to watch. Logged pictures, videos, texts and histograms show here.</source>
        <translation>Nichts anzusehen. Hier erscheinen aufgezeichnete Bilder, Videos, Texte und Histogramme.</translation>
    </message>
</context>
<context>
    <name>espalier::GroupsPage</name>
    <message>
        <source>Metric</source>
        <translation>Metrik</translation>
    </message>
    <message>
        <source>last, best or a step</source>
        <translation>last, best oder ein Schritt</translation>
    </message>
    <message>
        <source>At</source>
        <translation>Bei</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>Gruppen</translation>
    </message>
    <message>
        <source>Only the first %1 groups are listed here. A copy has all.</source>
        <translation>Hier stehen nur die ersten %1 Gruppen. Eine Kopie enthält alle.</translation>
    </message>
</context>
<context>
    <name>espalier::Inspector</name>
    <message>
        <source>%1 runs</source>
        <translation>%1 Läufe</translation>
    </message>
    <message>
        <source>The Compare tab shows how they differ.</source>
        <translation>Der Reiter „Vergleich“ zeigt, worin sie sich unterscheiden.</translation>
    </message>
    <message>
        <source>It needs a newer Espalier.</source>
        <translation>Er braucht ein neueres Espalier.</translation>
    </message>
    <message>
        <source>Checkpoint at %1</source>
        <translation>Checkpoint bei %1</translation>
    </message>
    <message>
        <source>%1 · saved %2</source>
        <translation>%1 · %2 gespeichert</translation>
    </message>
    <message>
        <source>Its data is damaged. &apos;espalier-cli check&apos; names the files.</source>
        <translation>Seine Daten sind beschädigt. „espalier-cli check“ nennt die Dateien.</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehlgeschlagen</translation>
    </message>
    <message>
        <source>Resume or fork from its checkpoint at %1.</source>
        <translation>Ab seinem Checkpoint bei %1 können Sie fortsetzen oder forken.</translation>
    </message>
    <message>
        <source>It has no checkpoint, so Resume starts it again.</source>
        <translation>Er hat keinen Checkpoint, daher startet „Fortsetzen“ ihn neu.</translation>
    </message>
    <message>
        <source>The process that trained it ended without saving.</source>
        <translation>Der Prozess, der ihn trainierte, endete, ohne zu speichern.</translation>
    </message>
    <message>
        <source>The Log tab has the traceback.</source>
        <translation>Der Reiter „Protokoll“ enthält den Traceback.</translation>
    </message>
    <message>
        <source>none yet</source>
        <translation>noch nichts</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>Updates</source>
        <translation>Updates</translation>
    </message>
    <message>
        <source>Trained for</source>
        <translation>Trainingszeit</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>Rezept</translation>
    </message>
    <message>
        <source>Weights from</source>
        <translation>Gewichte aus</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1 bei %2</translation>
    </message>
    <message>
        <source>Not exact</source>
        <translation>Nicht exakt</translation>
    </message>
    <message>
        <source>from %1: %2</source>
        <translation>ab %1: %2</translation>
    </message>
    <message>
        <source>not evaluated here</source>
        <translation>hier nicht ausgewertet</translation>
    </message>
    <message>
        <source>Kept because</source>
        <translation>Behalten als</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>%1 (%2 its own)</source>
        <translation>%1 (%2 eigene)</translation>
    </message>
    <message>
        <source>%1 bytes</source>
        <translation>%1 Byte</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>as exact as the script</source>
        <translation>so exakt wie das Skript</translation>
    </message>
    <message>
        <source>bit-exact on this machine</source>
        <translation>hier bitgenau</translation>
    </message>
    <message>
        <source>not exact: %1</source>
        <translation>nicht exakt: %1</translation>
    </message>
    <message>
        <source>Digest</source>
        <translation>Prüfsumme</translation>
    </message>
    <message>
        <source>it is recent</source>
        <translation>einer der neuesten</translation>
    </message>
    <message>
        <source>it is among the best</source>
        <translation>einer der besten</translation>
    </message>
    <message>
        <source>it is a milestone</source>
        <translation>Meilenstein</translation>
    </message>
    <message>
        <source>it marks older history</source>
        <translation>älterer Stand</translation>
    </message>
    <message>
        <source>it is pinned</source>
        <translation>angeheftet</translation>
    </message>
    <message>
        <source>%1 forks start here</source>
        <translation>Beginn von %1 Forks</translation>
    </message>
    <message>
        <source>a fork starts here</source>
        <translation>Beginn eines Forks</translation>
    </message>
    <message>
        <source>only while selected</source>
        <translation>aktuelle Auswahl</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>Job</translation>
    </message>
    <message>
        <source>It is only recorded, and cannot be resumed. %1</source>
        <translation>Er wird nur aufgezeichnet und lässt sich nicht fortsetzen. %1</translation>
    </message>
    <message>
        <source>dropped</source>
        <translation>ausgeschieden</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>wartet</translation>
    </message>
    <message>
        <source>Deleting frees</source>
        <translation>Löschen gibt frei</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projekt</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>Sweep</translation>
    </message>
    <message>
        <source>Forked from</source>
        <translation>Geforkt von</translation>
    </message>
    <message>
        <source>%1, on %2</source>
        <translation>%1, auf %2</translation>
    </message>
</context>
<context>
    <name>espalier::JobDialog</name>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>espalier::LaunchDialog</name>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
    <message>
        <source>This sets the shape of the saved state, so only a new run can change it.</source>
        <translation>Das bestimmt die Form des gespeicherten Zustands; nur ein neuer Lauf kann es ändern.</translation>
    </message>
    <message>
        <source>It will not go on exactly: %1.</source>
        <translation>Es geht nicht exakt weiter: %1.</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>Erneut versuchen</translation>
    </message>
    <message>
        <source>slurm · a job on the cluster</source>
        <translation>slurm · ein Job im Cluster</translation>
    </message>
    <message>
        <source>Test a resume</source>
        <translation>Fortsetzen testen</translation>
    </message>
    <message>
        <source>Trains a few steps straight and again through a resume, and names what the resume loses.</source>
        <translation>Trainiert einige Schritte durchgehend und noch einmal mit einer Fortsetzung und nennt, was dabei verloren geht.</translation>
    </message>
    <message>
        <source>none</source>
        <translation>keine</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projekt</translation>
    </message>
    <message>
        <source>ssh · another machine</source>
        <translation>ssh · ein anderer Rechner</translation>
    </message>
</context>
<context>
    <name>espalier::Launcher</name>
    <message>
        <source>Open a script or a recipe</source>
        <translation>Skript oder Rezept öffnen</translation>
    </message>
    <message>
        <source>Scripts and recipes (*.py *.toml)</source>
        <translation>Skripte und Rezepte (*.py *.toml)</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Run code from elsewhere?</source>
        <translation>Fremden Code ausführen?</translation>
    </message>
    <message>
        <source>To read its source first, use Export.</source>
        <translation>Mit „Export“ können Sie zuerst den Quelltext lesen.</translation>
    </message>
    <message>
        <source>Run it</source>
        <translation>Ausführen</translation>
    </message>
    <message>
        <source>Nothing was run.</source>
        <translation>Es wurde nichts ausgeführt.</translation>
    </message>
    <message>
        <source>Checking the script…</source>
        <translation>Das Skript wird geprüft…</translation>
    </message>
    <message>
        <source>Asking the script for its settings…</source>
        <translation>Das Skript wird nach seinen Einstellungen gefragt…</translation>
    </message>
    <message>
        <source>Looking at the inputs…</source>
        <translation>Die Eingaben werden geprüft…</translation>
    </message>
    <message>
        <source>Take only weights, and start all else fresh at step 0</source>
        <translation>Nur Gewichte übernehmen, alles andere beginnt bei Schritt 0</translation>
    </message>
    <message>
        <source>auto</source>
        <translation>auto</translation>
    </message>
    <message>
        <source>auto · GPU if it pays</source>
        <translation>auto · GPU, wenn es sich lohnt</translation>
    </message>
    <message>
        <source>auto · cpu (no GPU)</source>
        <translation>auto · cpu (keine GPU)</translation>
    </message>
    <message>
        <source>as before · %1</source>
        <translation>wie zuvor · %1</translation>
    </message>
    <message>
        <source>Start a run</source>
        <translation>Lauf starten</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Starten</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>Rezept</translation>
    </message>
    <message>
        <source>Open a script or a recipe…</source>
        <translation>Skript oder Rezept öffnen…</translation>
    </message>
    <message>
        <source>Start a run with the settings of %1</source>
        <translation>Lauf mit den Einstellungen von %1 starten</translation>
    </message>
    <message>
        <source>Fork %1 at step %2</source>
        <translation>%1 bei Schritt %2 forken</translation>
    </message>
    <message>
        <source>Fork</source>
        <translation>Forken</translation>
    </message>
    <message>
        <source>Fork %1 many times at step %2</source>
        <translation>%1 bei Schritt %2 mehrfach forken</translation>
    </message>
    <message>
        <source>One fork for each value and each seed. Without values, only the seeds differ.</source>
        <translation>Ein Fork für jeden Wert und jeden Seed. Ohne Werte unterscheiden sich nur die Seeds.</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>Einstellung</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>Werte</translation>
    </message>
    <message>
        <source>With commas between them, or semicolons.</source>
        <translation>Durch Kommas oder Semikolons getrennt.</translation>
    </message>
    <message>
        <source>Seeds</source>
        <translation>Seeds</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>Resume %1 at step %2</source>
        <translation>%1 bei Schritt %2 fortsetzen</translation>
    </message>
    <message>
        <source>Give %1 more steps, from step %2</source>
        <translation>%1 mehr Schritte geben, ab Schritt %2</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>Training a few steps straight, and again through a resume…</source>
        <translation>Einige Schritte werden durchgehend und noch einmal mit einer Fortsetzung trainiert…</translation>
    </message>
</context>
<context>
    <name>espalier::LineDialog</name>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Übernehmen</translation>
    </message>
</context>
<context>
    <name>espalier::LiveSettingsPanel</name>
    <message>
        <source>Apply</source>
        <translation>Übernehmen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Keeps %1 of %2 checkpoints · %3</source>
        <translation>Checkpoints: %1 von %2 · %3</translation>
    </message>
    <message>
        <source>This deletes %1 of its %2 checkpoints, crossed out on the timeline, and frees %3.</source>
        <translation>Das löscht %1 von %2 Checkpoints, in der Zeitleiste durchgestrichen, und gibt %3 frei.</translation>
    </message>
    <message>
        <source>This change has not been applied yet.</source>
        <translation>Diese Änderung ist noch nicht übernommen.</translation>
    </message>
    <message>
        <source>No checkpoint yet</source>
        <translation>Noch kein Checkpoint</translation>
    </message>
</context>
<context>
    <name>espalier::MainWindow</name>
    <message>
        <source>Saving and stopping this window&apos;s runs…</source>
        <translation>Die Läufe dieses Fensters werden gespeichert und gestoppt…</translation>
    </message>
    <message>
        <source>Open a workspace</source>
        <translation>Arbeitsbereich öffnen</translation>
    </message>
    <message>
        <source>Espalier %1: version control for training. Free software under the GNU GPL, version 3 or later, with no warranty.</source>
        <translation>Espalier %1: Versionsverwaltung für das Training. Freie Software unter der GNU GPL, Version 3 oder neuer, ohne Gewährleistung.</translation>
    </message>
    <message>
        <source>Restart and resume</source>
        <translation>Neu starten und fortsetzen</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message>
        <source>Resume all</source>
        <translation>Alle fortsetzen</translation>
    </message>
    <message>
        <source>The run that you asked for is listed now.</source>
        <translation>Der angeforderte Lauf steht jetzt in der Liste.</translation>
    </message>
    <message>
        <source>Show it</source>
        <translation>Zeigen</translation>
    </message>
</context>
<context>
    <name>espalier::MarkLegend</name>
    <message>
        <source>Among the best</source>
        <translation>Unter den besten</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>Angeheftet</translation>
    </message>
    <message>
        <source>Goes at the next save, unless you pin it</source>
        <translation>Entfällt beim nächsten Speichern, wenn Sie ihn nicht anheften</translation>
    </message>
    <message>
        <source>Pruned: only its score and digest are left</source>
        <translation>Bereinigt: Nur Wertung und Prüfsumme sind geblieben</translation>
    </message>
    <message>
        <source>The new policy would delete it</source>
        <translation>Die neue Regel würde ihn löschen</translation>
    </message>
    <message>
        <source>interrupted</source>
        <translation>unterbrochen</translation>
    </message>
    <message>
        <source>pruned</source>
        <translation>bereinigt</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>angeheftet</translation>
    </message>
    <message>
        <source>best</source>
        <translation>bester</translation>
    </message>
    <message>
        <source>checkpoint</source>
        <translation>Checkpoint</translation>
    </message>
    <message>
        <source>pruned next</source>
        <translation>wird als Nächstes bereinigt</translation>
    </message>
</context>
<context>
    <name>espalier::MetricPlot</name>
    <message>
        <source>not finite</source>
        <translation>nicht endlich</translation>
    </message>
    <message>
        <source>No points yet</source>
        <translation>Noch keine Punkte</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 bis %2</translation>
    </message>
    <message>
        <source>n = %1</source>
        <translation>n = %1</translation>
    </message>
    <message>
        <source>Favourites come first</source>
        <translation>Favoriten stehen vorn</translation>
    </message>
    <message>
        <source>unsmoothed %1</source>
        <translation>ungeglättet %1</translation>
    </message>
    <message>
        <source>Set its axes, or save it as a figure</source>
        <translation>Achsen festlegen oder als Abbildung speichern</translation>
    </message>
    <message>
        <source>Fill the window with it, or go back</source>
        <translation>Das Fenster damit füllen, oder zurück</translation>
    </message>
    <message>
        <source>at %1</source>
        <translation>bei %1</translation>
    </message>
    <message>
        <source>y is fixed</source>
        <translation>y ist fest</translation>
    </message>
</context>
<context>
    <name>espalier::NotesPanel</name>
    <message>
        <source>Tags</source>
        <translation>Tags</translation>
    </message>
    <message>
        <source>Tags, with commas between</source>
        <translation>Tags, durch Kommas getrennt</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>Notizen</translation>
    </message>
</context>
<context>
    <name>espalier::Operations</name>
    <message>
        <source>Import a bundle</source>
        <translation>Bundle importieren</translation>
    </message>
    <message>
        <source>Bundles (*.espalier)</source>
        <translation>Bundles (*.espalier)</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Sync to another workspace</source>
        <translation>Anderen Arbeitsbereich abgleichen</translation>
    </message>
    <message>
        <source>It gets what it lacks, and nothing there is overwritten. A run that was continued on both sides becomes two branches.</source>
        <translation>Er erhält, was ihm fehlt, und dort wird nichts überschrieben. Aus einem Lauf, der auf beiden Seiten fortgesetzt wurde, werden zwei Zweige.</translation>
    </message>
    <message>
        <source>Sync</source>
        <translation>Abgleichen</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>Arbeitsbereich</translation>
    </message>
    <message>
        <source>Results only</source>
        <translation>Nur Ergebnisse</translation>
    </message>
    <message>
        <source>Without the checkpoints&apos; data.</source>
        <translation>Ohne die Daten der Checkpoints.</translation>
    </message>
    <message>
        <source>Undelete</source>
        <translation>Auch Gelöschtes</translation>
    </message>
    <message>
        <source>Also what has been deleted or pruned there.</source>
        <translation>Auch, was dort gelöscht oder bereinigt wurde.</translation>
    </message>
    <message>
        <source>Import the logs of TensorBoard, Lightning or MLflow</source>
        <translation>Protokolle von TensorBoard, Lightning oder MLflow importieren</translation>
    </message>
    <message numerus="yes">
        <source>Prune %n runs</source>
        <translation>
            <numerusform>%n Lauf bereinigen</numerusform>
            <numerusform>%n Läufe bereinigen</numerusform>
        </translation>
    </message>
    <message>
        <source>These become the runs&apos; own settings, without milestones or older checkpoints. The newest checkpoint, pinned ones and those that forks start from always stay.</source>
        <translation>Dies werden die eigenen Einstellungen der Läufe, ohne Meilensteine und ältere Checkpoints. Der neueste Checkpoint, angeheftete und solche, bei denen Forks beginnen, bleiben immer.</translation>
    </message>
    <message>
        <source>Prune</source>
        <translation>Bereinigen</translation>
    </message>
    <message numerus="yes">
        <source>This deletes %n checkpoints, and frees %1.</source>
        <translation>
            <numerusform>Das löscht %n Checkpoint und gibt %1 frei.</numerusform>
            <numerusform>Das löscht %n Checkpoints und gibt %1 frei.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Deleted %n checkpoints, and freed %1.</source>
        <translation>
            <numerusform>%n Checkpoint gelöscht und %1 freigegeben.</numerusform>
            <numerusform>%n Checkpoints gelöscht und %1 freigegeben.</numerusform>
        </translation>
    </message>
    <message>
        <source>A folder, or an address such as ssh://box/~/espalier.</source>
        <translation>Ein Ordner oder eine Adresse wie ssh://box/~/espalier.</translation>
    </message>
    <message>
        <source>Install Espalier there?</source>
        <translation>Espalier dort installieren?</translation>
    </message>
    <message>
        <source>Install</source>
        <translation>Installieren</translation>
    </message>
</context>
<context>
    <name>espalier::ParallelCoordinates</name>
    <message>
        <source>Parallel coordinates</source>
        <translation>Parallele Koordinaten</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>Drag along the axis to pick a range. Click it to clear the range.</source>
        <translation>Ziehen Sie entlang der Achse, um einen Bereich zu wählen. Ein Klick hebt ihn auf.</translation>
    </message>
</context>
<context>
    <name>espalier::PictureView</name>
    <message>
        <source>This picture cannot be decoded.</source>
        <translation>Dieses Bild kann nicht dekodiert werden.</translation>
    </message>
</context>
<context>
    <name>espalier::PlotGrid</name>
    <message>
        <source>Plots</source>
        <translation>Kurven</translation>
    </message>
    <message>
        <source>No metrics yet</source>
        <translation>Noch keine Metriken</translation>
    </message>
    <message>
        <source>No metric matches</source>
        <translation>Keine Metrik passt</translation>
    </message>
</context>
<context>
    <name>espalier::PlotsPage</name>
    <message>
        <source>Find metric</source>
        <translation>Metrik suchen</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>Waagerechte Achse</translation>
    </message>
    <message>
        <source>Log y</source>
        <translation>y logarithmisch</translation>
    </message>
    <message>
        <source>Smooth</source>
        <translation>Glätten</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>Glättung</translation>
    </message>
    <message>
        <source>Values at or below zero are left out.</source>
        <translation>Werte bis einschließlich null werden ausgelassen.</translation>
    </message>
    <message>
        <source>Smoothing %1. The band behind the line always spans the lowest and highest values.</source>
        <translation>Glättung %1. Das Band hinter der Linie reicht stets vom niedrigsten zum höchsten Wert.</translation>
    </message>
    <message>
        <source>X: %1</source>
        <translation>X: %1</translation>
    </message>
</context>
<context>
    <name>espalier::PreferencesDialog</name>
    <message>
        <source>Preferences</source>
        <translation>Voreinstellungen</translation>
    </message>
    <message>
        <source>As the desktop</source>
        <translation>Wie der Desktop</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>Hell</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>Dunkel</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>Wie das System</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>Farbschema</translation>
    </message>
    <message>
        <source>Language, from the next start</source>
        <translation>Sprache, ab dem nächsten Start</translation>
    </message>
    <message>
        <source>Refreshes a second</source>
        <translation>Aktualisierungen je Sekunde</translation>
    </message>
    <message>
        <source>How often live runs are drawn.</source>
        <translation>Wie oft aktive Läufe gezeichnet werden.</translation>
    </message>
    <message>
        <source>Slots on %1</source>
        <translation>Slots auf %1</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Notify of ends and alerts</source>
        <translation>Bei Ende und Warnungen benachrichtigen</translation>
    </message>
    <message>
        <source>A shell command for each run that finishes, fails or raises an alert, also with no window open. It gets the facts as JSON on its input.</source>
        <translation>Ein Shell-Befehl für jeden Lauf, der fertig wird, fehlschlägt oder warnt, auch ohne offenes Fenster. Er erhält die Fakten als JSON auf seiner Eingabe.</translation>
    </message>
    <message>
        <source>Then run</source>
        <translation>Dann ausführen</translation>
    </message>
    <message>
        <source>How many runs, or on the CPU threads, may train on it at once.</source>
        <translation>Wie viele Läufe, oder auf der CPU Threads, darauf gleichzeitig trainieren dürfen.</translation>
    </message>
</context>
<context>
    <name>espalier::QueuePanel</name>
    <message>
        <source>Queue</source>
        <translation>Warteschlange</translation>
    </message>
    <message>
        <source>Run now</source>
        <translation>Jetzt ausführen</translation>
    </message>
    <message>
        <source>Move to the front</source>
        <translation>Nach ganz vorn</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>Nach oben</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>Nach unten</translation>
    </message>
</context>
<context>
    <name>espalier::Readout</name>
    <message>
        <source>%1 more</source>
        <translation>%1 mehr</translation>
    </message>
</context>
<context>
    <name>espalier::RemoteForm</name>
    <message>
        <source>Device</source>
        <translation>Gerät</translation>
    </message>
</context>
<context>
    <name>espalier::ReproduceController</name>
    <message>
        <source>It came in a bundle. Open Fork or Resume once, to see its command and agree to it.</source>
        <translation>Er stammt aus einem Bundle. Öffnen Sie einmal „Forken“ oder „Fortsetzen“, um seinen Befehl zu sehen und ihm zuzustimmen.</translation>
    </message>
    <message>
        <source>Select step %1</source>
        <translation>Schritt %1 auswählen</translation>
    </message>
    <message>
        <source>Go to a step of %1</source>
        <translation>Zu einem Schritt von %1 gehen</translation>
    </message>
    <message>
        <source>It becomes the selected checkpoint, to fork, export or watch. It stays only if you pin it or fork from it.</source>
        <translation>Er wird zum ausgewählten Checkpoint, zum Forken, Exportieren oder Ansehen. Er bleibt nur erhalten, wenn Sie ihn anheften oder von ihm forken.</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>Nachrechnen</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>Schritt</translation>
    </message>
    <message>
        <source>Look closer at %1</source>
        <translation>Nahaufnahme von %1</translation>
    </message>
    <message>
        <source>A new run records every iteration of this range, with each layer&apos;s weight and gradient norms. To choose a range, drag across a plot first.</source>
        <translation>Ein neuer Lauf zeichnet jede Iteration dieses Bereichs auf, mit den Gewichts- und Gradientennormen jeder Schicht. Ziehen Sie zuerst über ein Diagramm, um einen Bereich zu wählen.</translation>
    </message>
    <message>
        <source>From step</source>
        <translation>Ab Schritt</translation>
    </message>
    <message>
        <source>To step</source>
        <translation>Bis Schritt</translation>
    </message>
    <message>
        <source>Verify %1</source>
        <translation>%1 prüfen</translation>
    </message>
    <message>
        <source>It trains from each checkpoint to the next once more, and compares the states. For a script, that finds state which it does not track.</source>
        <translation>Trainiert noch einmal von jedem Checkpoint zum nächsten und vergleicht die Zustände. Bei einem Skript zeigt das Zustand, den es nicht erfasst.</translation>
    </message>
    <message>
        <source>Verify</source>
        <translation>Prüfen</translation>
    </message>
    <message>
        <source>Fork %1 where it has no checkpoint</source>
        <translation>Von %1 forken, wo kein Checkpoint ist</translation>
    </message>
    <message>
        <source>The run is replayed to this step first, and then the form for the fork opens.</source>
        <translation>Der Lauf wird erst bis zu diesem Schritt nachgerechnet, dann öffnet sich das Formular für den Fork.</translation>
    </message>
</context>
<context>
    <name>espalier::RunEditController</name>
    <message>
        <source>%1 runs</source>
        <translation>%1 Läufe</translation>
    </message>
    <message>
        <source>Rename %1</source>
        <translation>%1 umbenennen</translation>
    </message>
    <message>
        <source>Tags of %1, with commas between them</source>
        <translation>Tags (%1), durch Kommas getrennt</translation>
    </message>
    <message>
        <source>Archived %1. The filter is:archived lists such runs.</source>
        <translation>Archiviert: %1. Der Filter is:archived listet solche Läufe auf.</translation>
    </message>
    <message>
        <source>Deleted %1. Forks keep all that they need.</source>
        <translation>Gelöscht: %1. Forks behalten alles, was sie brauchen.</translation>
    </message>
    <message>
        <source>Pinned checkpoints go too.</source>
        <translation>Auch angeheftete Checkpoints werden gelöscht.</translation>
    </message>
    <message>
        <source>Delete %1?</source>
        <translation>%1 löschen?</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>The deletion can no longer be undone.</source>
        <translation>Das Löschen lässt sich nicht mehr rückgängig machen.</translation>
    </message>
    <message>
        <source>The sweep %1 has not finished. It goes on without what you delete, so it may end otherwise.</source>
        <translation>Der Sweep %1 ist nicht fertig. Er läuft ohne das Gelöschte weiter und kann daher anders enden.</translation>
    </message>
    <message>
        <source>The project of %1, or nothing for none</source>
        <translation>Das Projekt von %1, oder nichts für keines</translation>
    </message>
</context>
<context>
    <name>espalier::RunList</name>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
</context>
<context>
    <name>espalier::RunPanel</name>
    <message>
        <source>Order of the runs</source>
        <translation>Reihenfolge der Läufe</translation>
    </message>
    <message>
        <source>Newest</source>
        <translation>Neueste</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>Oldest</source>
        <translation>Älteste</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Best score</source>
        <translation>Beste Wertung</translation>
    </message>
    <message>
        <source>Furthest</source>
        <translation>Weiteste</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Status</translation>
    </message>
    <message>
        <source>Setting, highest first</source>
        <translation>Einstellung, absteigend</translation>
    </message>
    <message>
        <source>Setting, lowest first</source>
        <translation>Einstellung, aufsteigend</translation>
    </message>
    <message>
        <source>List archived runs</source>
        <translation>Archivierte Läufe auflisten</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>Tabelle</translation>
    </message>
    <message>
        <source>Shows the runs as a table, with their projects and sweeps</source>
        <translation>Zeigt die Läufe als Tabelle, mit ihren Projekten und Sweeps</translation>
    </message>
    <message>
        <source>Project, sweep or view</source>
        <translation>Projekt, Sweep oder Ansicht</translation>
    </message>
</context>
<context>
    <name>espalier::RunTableModel</name>
    <message numerus="yes">
        <source>%1 · %n runs</source>
        <translation>
            <numerusform>%1 · %n Lauf</numerusform>
            <numerusform>%1 · %n Läufe</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 · sweep of %n</source>
        <translation>
            <numerusform>%1 · Sweep aus %n</numerusform>
            <numerusform>%1 · Sweep aus %n</numerusform>
        </translation>
    </message>
    <message>
        <source>A group&apos;s row has the means of its metrics.</source>
        <translation>Die Zeile einer Gruppe zeigt die Mittelwerte ihrer Metriken.</translation>
    </message>
    <message>
        <source>A sweep&apos;s row has the values of its best run, %1.</source>
        <translation>Die Zeile eines Sweeps zeigt die Werte seines besten Laufs, %1.</translation>
    </message>
</context>
<context>
    <name>espalier::RunTableView</name>
    <message>
        <source>Table of runs</source>
        <translation>Tabelle der Läufe</translation>
    </message>
</context>
<context>
    <name>espalier::Scatter</name>
    <message>
        <source>%1 against %2</source>
        <translation>%1 gegen %2</translation>
    </message>
</context>
<context>
    <name>espalier::SchedulePreview</name>
    <message>
        <source>%1: dashed as it was, solid as it will be</source>
        <translation>%1: bisher gestrichelt, künftig durchgezogen</translation>
    </message>
</context>
<context>
    <name>espalier::SettingsForm</name>
    <message>
        <source>Environment</source>
        <translation>Umgebung</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>Modell</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>Optimierer</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>Checkpoints</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>Metriken</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>Skript</translation>
    </message>
    <message>
        <source>Finishing early</source>
        <translation>Vorzeitiger Abschluss</translation>
    </message>
    <message>
        <source>Computation</source>
        <translation>Berechnung</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>Daten</translation>
    </message>
    <message>
        <source>Updates</source>
        <translation>Updates</translation>
    </message>
    <message>
        <source>Replay memory</source>
        <translation>Replay-Speicher</translation>
    </message>
    <message>
        <source>Exploration</source>
        <translation>Erkundung</translation>
    </message>
    <message>
        <source>Acting</source>
        <translation>Handeln</translation>
    </message>
    <message>
        <source>Opponents</source>
        <translation>Gegner</translation>
    </message>
    <message>
        <source>First weights</source>
        <translation>Startgewichte</translation>
    </message>
    <message>
        <source>Profiler</source>
        <translation>Profiler</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>Datei wählen…</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>Ordner wählen…</translation>
    </message>
    <message>
        <source>Browse</source>
        <translation>Durchsuchen</translation>
    </message>
    <message>
        <source>default</source>
        <translation>Standard</translation>
    </message>
    <message>
        <source>was empty</source>
        <translation>war leer</translation>
    </message>
    <message>
        <source>was %1</source>
        <translation>war %1</translation>
    </message>
</context>
<context>
    <name>espalier::SlurmForm</name>
    <message>
        <source>the cluster&apos;s default</source>
        <translation>die Vorgabe des Clusters</translation>
    </message>
    <message>
        <source>the partition&apos;s; or 4:00:00, say</source>
        <translation>das der Partition; oder etwa 4:00:00</translation>
    </message>
    <message>
        <source>one that the nodes see too</source>
        <translation>einer, den auch die Knoten sehen</translation>
    </message>
    <message>
        <source>Slurm job</source>
        <translation>Slurm-Job</translation>
    </message>
    <message>
        <source>this machine&apos;s espalier-cli</source>
        <translation>dasselbe espalier-cli wie hier</translation>
    </message>
</context>
<context>
    <name>espalier::SshForm</name>
    <message>
        <source>Connect</source>
        <translation>Verbinden</translation>
    </message>
    <message>
        <source>Install there</source>
        <translation>Dort installieren</translation>
    </message>
    <message>
        <source>auto</source>
        <translation>auto</translation>
    </message>
    <message>
        <source>the same path as here, or else python3</source>
        <translation>derselbe Pfad wie hier, sonst python3</translation>
    </message>
    <message>
        <source>Another machine</source>
        <translation>Anderer Rechner</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>Adresse</translation>
    </message>
    <message>
        <source>Its device</source>
        <translation>Gerät dort</translation>
    </message>
    <message>
        <source>Its Python</source>
        <translation>Python dort</translation>
    </message>
    <message>
        <source>Copying Espalier…</source>
        <translation>Espalier wird kopiert…</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>Verbindung wird aufgebaut…</translation>
    </message>
    <message>
        <source>%1 · %2 · %3 free</source>
        <translation>%1 · %2 · %3 frei</translation>
    </message>
    <message>
        <source>slurm · a job on its cluster</source>
        <translation>slurm · ein Job auf seinem Cluster</translation>
    </message>
    <message>
        <source>Connected. GPUs there: %1.</source>
        <translation>Verbunden. GPUs dort: %1.</translation>
    </message>
    <message>
        <source>such as ssh://box/~/espalier</source>
        <translation>etwa ssh://box/~/espalier</translation>
    </message>
</context>
<context>
    <name>espalier::StudyPage</name>
    <message>
        <source>Rerun the best as one run</source>
        <translation>Den besten als einen Lauf wiederholen</translation>
    </message>
    <message>
        <source>What to plot</source>
        <translation>Was gezeichnet wird</translation>
    </message>
    <message>
        <source>Importance</source>
        <translation>Wichtigkeit</translation>
    </message>
    <message>
        <source>Best so far, by run</source>
        <translation>Bisher Bestes, nach Lauf</translation>
    </message>
    <message>
        <source>These runs differ in no setting.</source>
        <translation>Diese Läufe unterscheiden sich in keiner Einstellung.</translation>
    </message>
    <message>
        <source>%1 of %2 runs done</source>
        <translation>%1 von %2 Läufen fertig</translation>
    </message>
    <message>
        <source>to step %1 of %2</source>
        <translation>bis Schritt %1 von %2</translation>
    </message>
    <message numerus="yes">
        <source>%n runs</source>
        <translation>
            <numerusform>%n Lauf</numerusform>
            <numerusform>%n Läufe</numerusform>
        </translation>
    </message>
    <message>
        <source>the best is %1, with %2 %3</source>
        <translation>der beste ist %1, mit %2 %3</translation>
    </message>
    <message>
        <source>Stop the sweep</source>
        <translation>Sweep stoppen</translation>
    </message>
    <message>
        <source>Resume the sweep</source>
        <translation>Sweep fortsetzen</translation>
    </message>
    <message>
        <source>%1 by %2</source>
        <translation>%1 nach %2</translation>
    </message>
    <message>
        <source>%1 over the steps</source>
        <translation>%1 über die Schritte</translation>
    </message>
    <message>
        <source>runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>only the runs that match the filter</source>
        <translation>nur die Läufe, die zum Filter passen</translation>
    </message>
    <message>
        <source>%1 of %2 runs are scored by %3</source>
        <translation>%1 von %2 Läufen werden nach %3 gewertet</translation>
    </message>
</context>
<context>
    <name>espalier::SweepLauncher</name>
    <message>
        <source>the settings of %1</source>
        <translation>die Einstellungen von %1</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>Rezept</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>Of each run.</source>
        <translation>Für jeden Lauf.</translation>
    </message>
    <message>
        <source>Vary</source>
        <translation>Variieren</translation>
    </message>
    <message>
        <source>and</source>
        <translation>und</translation>
    </message>
    <message>
        <source>Start a sweep</source>
        <translation>Sweep starten</translation>
    </message>
    <message>
        <source>Vary a setting over a range, as in optimizer.lr = 1e-5..1e-2 log, or over choices, as in ppo.clip = 0.1, 0.2, 0.3.</source>
        <translation>Variieren Sie eine Einstellung über einen Bereich, etwa optimizer.lr = 1e-5..1e-2 log, oder über eine Auswahl, etwa ppo.clip = 0.1, 0.2, 0.3.</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Starten</translation>
    </message>
    <message>
        <source>the recipe&apos;s</source>
        <translation>wie im Rezept</translation>
    </message>
    <message>
        <source>the recipe&apos;s best metric</source>
        <translation>Wertungsmetrik des Rezepts</translation>
    </message>
    <message>
        <source>a tenth of the steps</source>
        <translation>ein Zehntel der Schritte</translation>
    </message>
    <message>
        <source>Open a sweep file</source>
        <translation>Sweep-Datei öffnen</translation>
    </message>
    <message>
        <source>Sweep files (*.toml)</source>
        <translation>Sweep-Dateien (*.toml)</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>Alle Dateien (*)</translation>
    </message>
    <message numerus="yes">
        <source>The grid has %n runs.</source>
        <translation>
            <numerusform>Das Gitter hat %n Lauf.</numerusform>
            <numerusform>Das Gitter hat %n Läufe.</numerusform>
        </translation>
    </message>
    <message>
        <source>Project</source>
        <translation>Projekt</translation>
    </message>
</context>
<context>
    <name>espalier::TableButton</name>
    <message>
        <source>Copy or save the table</source>
        <translation>Tabelle kopieren oder speichern</translation>
    </message>
    <message>
        <source>Copy table</source>
        <translation>Tabelle kopieren</translation>
    </message>
    <message>
        <source>For a spreadsheet</source>
        <translation>Für eine Tabellenkalkulation</translation>
    </message>
    <message>
        <source>As CSV</source>
        <translation>Als CSV</translation>
    </message>
    <message>
        <source>As Markdown</source>
        <translation>Als Markdown</translation>
    </message>
    <message>
        <source>As LaTeX</source>
        <translation>Als LaTeX</translation>
    </message>
    <message>
        <source>Save to a file…</source>
        <translation>In Datei speichern…</translation>
    </message>
</context>
<context>
    <name>espalier::TablePanel</name>
    <message>
        <source>Save view…</source>
        <translation>Ansicht speichern…</translation>
    </message>
    <message>
        <source>Columns…</source>
        <translation>Spalten…</translation>
    </message>
    <message>
        <source>List</source>
        <translation>Liste</translation>
    </message>
    <message>
        <source>Closes the table, and lists the runs as a tree</source>
        <translation>Schließt die Tabelle und listet die Läufe als Baum</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>Läufe</translation>
    </message>
    <message>
        <source>Click to clear these ranges.</source>
        <translation>Ein Klick hebt diese Bereiche auf.</translation>
    </message>
    <message>
        <source>Save this view as</source>
        <translation>Diese Ansicht speichern als</translation>
    </message>
    <message>
        <source>Another view has this name. Open that view to replace it.</source>
        <translation>Eine andere Ansicht hat diesen Namen. Öffnen Sie sie, um sie zu ersetzen.</translation>
    </message>
    <message>
        <source>Delete the view %1?</source>
        <translation>Die Ansicht %1 löschen?</translation>
    </message>
    <message>
        <source>Its runs stay.</source>
        <translation>Ihre Läufe bleiben.</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
</context>
<context>
    <name>espalier::Timeline</name>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>%1 more folded</source>
        <translation>%1 mehr eingeklappt</translation>
    </message>
    <message>
        <source>Fold or unfold its forks</source>
        <translation>Seine Forks ein- oder ausklappen</translation>
    </message>
</context>
<context>
    <name>espalier::Welcome</name>
    <message>
        <source>Pick a recipe and press Start</source>
        <translation>Wählen Sie ein Rezept und klicken Sie auf „Starten“</translation>
    </message>
    <message>
        <source>Stop whenever you like. Every checkpoint is a place to resume or fork, bit for bit.</source>
        <translation>Stoppen Sie, wann Sie wollen. An jedem Checkpoint können Sie bitgenau fortsetzen oder forken.</translation>
    </message>
</context>
<context>
    <name>espalier::Workbench</name>
    <message>
        <source>Timeline</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>Here and in the plots: drag to zoom, Shift+drag to pan, Ctrl+wheel to zoom, double-click to show all.</source>
        <translation>Hier und in den Diagrammen: Ziehen zoomt, Umschalt+Ziehen verschiebt, Strg+Mausrad zoomt, Doppelklick zeigt alles.</translation>
    </message>
    <message>
        <source>Show all and follow</source>
        <translation>Alles zeigen und folgen</translation>
    </message>
</context>
<context>
    <name>format</name>
    <message>
        <source>%1 at %2</source>
        <translation>%1 bei %2</translation>
    </message>
    <message>
        <source>%1 – Espalier</source>
        <translation>%1 – Espalier</translation>
    </message>
    <message>
        <source>%1 (n = %2)</source>
        <translation>%1 (n = %2)</translation>
    </message>
    <message>
        <source>just now</source>
        <translation>soeben</translation>
    </message>
    <message>
        <source>%1 ago</source>
        <translation>vor %1</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 h</translation>
    </message>
    <message>
        <source>steps</source>
        <translation>Schritte</translation>
    </message>
    <message>
        <source>updates</source>
        <translation>Updates</translation>
    </message>
    <message>
        <source>training time</source>
        <translation>Trainingszeit</translation>
    </message>
    <message>
        <source>wall clock</source>
        <translation>Uhrzeit</translation>
    </message>
</context>
</TS>
