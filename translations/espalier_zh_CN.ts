<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Colouring</name>
    <message>
        <source>Order of the runs</source>
        <translation>运行的顺序</translation>
    </message>
    <message numerus="yes">
        <source>%n groups</source>
        <translation>
            <numerusform>%n 个分组</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Comparison</name>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Last</source>
        <translation>最新</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Trained for</source>
        <translation>训练用时</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>No setting differs</source>
        <translation>设置完全相同</translation>
    </message>
    <message>
        <source>Settings that differ</source>
        <translation>不同的设置</translation>
    </message>
</context>
<context>
    <name>Dream</name>
    <message>
        <source>What happened</source>
        <translation>实际发生的情况</translation>
    </message>
    <message>
        <source>What the model sees</source>
        <translation>模型看到的情况</translation>
    </message>
    <message>
        <source>What it imagines, steps ahead: %1</source>
        <translation>模型的想象，向前步数：%1</translation>
    </message>
    <message>
        <source>expected reward %1</source>
        <translation>预期奖励 %1</translation>
    </message>
    <message>
        <source>rings mark the real numbers</source>
        <translation>圆环标出真实数值</translation>
    </message>
</context>
<context>
    <name>Engine</name>
    <message>
        <source> Did you mean &apos;%1&apos;?</source>
        <translation>您是指“%1”吗？</translation>
    </message>
    <message>
        <source> from %1 to %2</source>
        <translation>（%1 到 %2）</translation>
    </message>
    <message>
        <source> of at least %1</source>
        <translation>（不小于 %1）</translation>
    </message>
    <message>
        <source> with the source that came with it</source>
        <translation>（使用随附的源代码）</translation>
    </message>
    <message>
        <source>%1 %2 → %3</source>
        <translation>%1 %2 → %3</translation>
    </message>
    <message>
        <source>%1 %2%</source>
        <translation>%1 %2%</translation>
    </message>
    <message>
        <source>%1 &apos;%2&apos; has no sound checkpoint. Restore the files from a backup, or start a new run.</source>
        <translation>%1 “%2”没有完好的检查点。请从备份还原文件，或开始新的运行。</translation>
    </message>
    <message>
        <source>%1 Free some space, then try again.</source>
        <translation>%1 请释放一些空间后重试。</translation>
    </message>
    <message>
        <source>%1 Set data.image_size to scale the pictures down.</source>
        <translation>%1 请设置 data.image_size 以缩小图片。</translation>
    </message>
    <message>
        <source>%1 The nearest is %2@%3.</source>
        <translation>%1 最近的是 %2@%3。</translation>
    </message>
    <message>
        <source>%1 The nearest saved checkpoint is %2@%3.</source>
        <translation>%1 最近的已保存检查点是 %2@%3。</translation>
    </message>
    <message>
        <source>%1 Using the newest sound checkpoint instead, at step %2.</source>
        <translation>%1 改用最新的完好检查点，位于第 %2 步。</translation>
    </message>
    <message>
        <source>%1 affects training, so it can change only in a fork or at a resume.</source>
        <translation>%1 会影响训练，因此只能在分叉或继续时更改。</translation>
    </message>
    <message>
        <source>%1 against %2</source>
        <translation>%1 对比 %2</translation>
    </message>
    <message>
        <source>%1 already exists. Choose another name, or replace it with --force.</source>
        <translation>%1 已存在。请换一个名称，或用 --force 替换。</translation>
    </message>
    <message>
        <source>%1 already holds TensorBoard events, which would be joined with these. Choose another folder.</source>
        <translation>%1 中已有 TensorBoard 事件，会与这些事件混在一起。请选择其他文件夹。</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 项</translation>
    </message>
    <message>
        <source>%1 at commit %2</source>
        <translation>%1，提交 %2</translation>
    </message>
    <message>
        <source>%1 at commit %2 with changes</source>
        <translation>%1，提交 %2（有改动）</translation>
    </message>
    <message>
        <source>%1 at step %2</source>
        <translation>%1，第 %2 步</translation>
    </message>
    <message>
        <source>%1 belongs to another program. Choose another folder as the workspace.</source>
        <translation>%1 属于其他程序。请选择其他文件夹作为工作区。</translation>
    </message>
    <message>
        <source>%1 cannot be locked: %2. Keep the workspace on a local disk.</source>
        <translation>无法锁定 %1：%2。请将工作区放在本地磁盘上。</translation>
    </message>
    <message>
        <source>%1 cannot be opened. It is cut short or damaged, or another program is writing it.</source>
        <translation>无法打开 %1。文件不完整或已损坏，或者其他程序正在写入。</translation>
    </message>
    <message>
        <source>%1 cannot be read as a picture: %2. Replace or remove it.</source>
        <translation>无法将 %1 读取为图片：%2。请替换或删除它。</translation>
    </message>
    <message>
        <source>%1 cannot be read: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>%1 cannot be written: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>%1 cannot change from %2 to %3: it sets the shape of the network or of other saved state, so the checkpoint would not fit. Start a new run for that.</source>
        <translation>%1 不能从 %2 改为 %3：它决定网络或其他已保存状态的形状，更改后检查点将不匹配。如需更改，请开始新的运行。</translation>
    </message>
    <message>
        <source>%1 cannot change in a fork, so pbt cannot vary it. Use halving, random or grid.</source>
        <translation>%1 不能在分叉中更改，因此 pbt 无法改变它。请使用 halving、random 或 grid。</translation>
    </message>
    <message>
        <source>%1 categories</source>
        <translation>%1 种取值</translation>
    </message>
    <message>
        <source>%1 days</source>
        <translation>%1 天</translation>
    </message>
    <message>
        <source>%1 does not exist.</source>
        <translation>%1 不存在。</translation>
    </message>
    <message>
        <source>%1 does not exist. On Debian, get Fashion-MNIST with: sudo apt-get install dataset-fashion-mnist. Elsewhere, set data.path to a folder with its four files.</source>
        <translation>%1 不存在。在 Debian 上可这样获取 Fashion-MNIST：sudo apt-get install dataset-fashion-mnist。在其他系统上，请将 data.path 设为包含其四个文件的文件夹。</translation>
    </message>
    <message>
        <source>%1 does not hold exactly one set of training pictures. Choose one of its files: %2.</source>
        <translation>%1 中的训练图片不是恰好一组。请选择其中一个文件：%2。</translation>
    </message>
    <message>
        <source>%1 does not hold pictures: its shape is %2. Choose the images file, or its folder.</source>
        <translation>%1 不含图片：其形状为 %2。请选择图片文件或其所在文件夹。</translation>
    </message>
    <message>
        <source>%1 ends in the middle of a record, which is left out.</source>
        <translation>%1 在一条记录的中间结束，该记录已略过。</translation>
    </message>
    <message>
        <source>%1 exited with status %2.</source>
        <translation>%1 已退出，状态码为 %2。</translation>
    </message>
    <message>
        <source>%1 failed its test: %2 espalier-cli devices --check tells more.</source>
        <translation>%1 未通过测试：%2 运行 espalier-cli devices --check 可了解详情。</translation>
    </message>
    <message>
        <source>%1 goes on from %2 on another course, and is %3 at step %4.</source>
        <translation>%1 从 %2 起按另一条曲线变化，在第 %4 步为 %3。</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 小时</translation>
    </message>
    <message>
        <source>%1 has %2 after its last tensor.</source>
        <translation>%1 在最后一个张量之后还有 %2。</translation>
    </message>
    <message>
        <source>%1 has %2 classes, and the limit is %3.</source>
        <translation>%1 有 %2 个类别，上限为 %3。</translation>
    </message>
    <message>
        <source>%1 has %2 columns, and the limit is %3.</source>
        <translation>%1 有 %2 列，上限为 %3。</translation>
    </message>
    <message>
        <source>%1 has %2 × %3 pixels, and %4 has %5 × %6. Set data.image_size to scale all to one size.</source>
        <translation>%1 为 %2 × %3 像素，而 %4 为 %5 × %6。请设置 data.image_size 以缩放到同一尺寸。</translation>
    </message>
    <message>
        <source>%1 has %2 × %3 pixels, and the limit is %4 in all.</source>
        <translation>%1 为 %2 × %3 像素，总像素上限为 %4。</translation>
    </message>
    <message>
        <source>%1 has changed</source>
        <translation>%1 已更改</translation>
    </message>
    <message>
        <source>%1 has more than %2 dimensions.</source>
        <translation>%1 的维数超过 %2。</translation>
    </message>
    <message>
        <source>%1 has more than %2 pictures, which is the limit.</source>
        <translation>%1 超过了 %2 张图片的上限。</translation>
    </message>
    <message>
        <source>%1 has more than %2 rows, which is the limit.</source>
        <translation>%1 超过了 %2 行的上限。</translation>
    </message>
    <message>
        <source>%1 has more than %2 steps, which is the limit.</source>
        <translation>%1 超过了 %2 步的上限。</translation>
    </message>
    <message>
        <source>%1 has neither Minari&apos;s episodes nor D4RL&apos;s &apos;observations&apos;. It holds: [%2].</source>
        <translation>%1 既没有 Minari 的回合，也没有 D4RL 的“observations”。其内容为：[%2]。</translation>
    </message>
    <message>
        <source>%1 has no &apos;%2&apos;.</source>
        <translation>%1 中没有“%2”。</translation>
    </message>
    <message>
        <source>%1 has no column &apos;%2&apos;.%3 Its header, in row %4, names these: %5.</source>
        <translation>%1 中没有“%2”列。%3其表头（第 %4 行）列出的是：%5。</translation>
    </message>
    <message>
        <source>%1 has no column to learn from: all but the target are empty, identifiers, or in data.ignore.</source>
        <translation>%1 没有可供学习的列：除目标外，各列均为空、为标识符或列在 data.ignore 中。</translation>
    </message>
    <message>
        <source>%1 has no data/main_data.hdf5. Choose one Minari data set&apos;s folder, or a D4RL file.</source>
        <translation>%1 中没有 data/main_data.hdf5。请选择单个 Minari 数据集的文件夹，或一个 D4RL 文件。</translation>
    </message>
    <message>
        <source>%1 has no labels beside it. Their file is named alike, as train-labels-idx1-ubyte is for train-images-idx3-ubyte.</source>
        <translation>%1 旁没有标签文件。两者的名称应相对应，如 train-labels-idx1-ubyte 对应 train-images-idx3-ubyte。</translation>
    </message>
    <message>
        <source>%1 has no rows below its header.</source>
        <translation>%1 的表头下没有数据行。</translation>
    </message>
    <message>
        <source>%1 has no values to try: it needs choices, or a min below its max.</source>
        <translation>%1 没有可尝试的值：需要给出候选值，或使 min 小于 max。</translation>
    </message>
    <message>
        <source>%1 has observations of %2 numbers and actions of %3, but %4 goes from %5. Set env.id to the data&apos;s environment.</source>
        <translation>%1 的观测含 %2 个数、动作含 %3 个数，但 %4 是：%5。请将 env.id 设为数据对应的环境。</translation>
    </message>
    <message>
        <source>%1 has the shape %2, and the limits are %3 pictures of %4 pixels.</source>
        <translation>%1 的形状为 %2，上限为 %3 张图片、每张 %4 像素。</translation>
    </message>
    <message>
        <source>%1 holds %2 pictures, but the labels in %3 have the shape %4.</source>
        <translation>%1 含 %2 张图片，但 %3 中标签的形状为 %4。</translation>
    </message>
    <message>
        <source>%1 holds a NaN or an infinity there.</source>
        <translation>那里的 %1 含有 NaN 或无穷大。</translation>
    </message>
    <message>
        <source>%1 holds a zero byte.</source>
        <translation>%1 含有零字节。</translation>
    </message>
    <message>
        <source>%1 holds more than its header says. Copy or download it again.</source>
        <translation>%1 的内容多于文件头所述。请重新复制或下载。</translation>
    </message>
    <message>
        <source>%1 holds no complete step.</source>
        <translation>%1 不含任何完整的一步。</translation>
    </message>
    <message>
        <source>%1 holds no scalars and no pictures.</source>
        <translation>%1 既不含标量，也不含图片。</translation>
    </message>
    <message>
        <source>%1 holds pictures in classes, so data.task cannot be regression.</source>
        <translation>%1 包含按类别存放的图片，因此 data.task 不能是 regression。</translation>
    </message>
    <message>
        <source>%1 in &apos;%2&apos;</source>
        <translation>“%2”中 %1 个</translation>
    </message>
    <message>
        <source>%1 is %2 there, but %3 with these settings. Give a pattern that leaves it out.</source>
        <translation>%1 在那里是 %2，而在当前设置下是 %3。请给出一个排除它的模式。</translation>
    </message>
    <message>
        <source>%1 is %2, and the limit for a picture is %3.</source>
        <translation>%1 的大小为 %2，图片的上限为 %3。</translation>
    </message>
    <message>
        <source>%1 is %2, and the limit for a table is %3.</source>
        <translation>%1 的大小为 %2，表格的上限为 %3。</translation>
    </message>
    <message>
        <source>%1 is %2, which this data does not give. Use eval/loss.</source>
        <translation>%1 为 %2，但这份数据不提供该指标。请使用 eval/loss。</translation>
    </message>
    <message>
        <source>%1 is %2. %3</source>
        <translation>%1 为 %2。%3</translation>
    </message>
    <message>
        <source>%1 is a bundle of format %2, from a newer version of Espalier. Update Espalier to import it.</source>
        <translation>%1 是格式为 %2 的运行包，来自较新版本的 Espalier。请更新 Espalier 后再导入。</translation>
    </message>
    <message>
        <source>%1 is a class that %2 does not have.%3</source>
        <translation>%1 是 %2 中没有的类别。%3</translation>
    </message>
    <message>
        <source>%1 is a folder or a device. Name a file.</source>
        <translation>%1 是文件夹或设备。请指定一个文件。</translation>
    </message>
    <message>
        <source>%1 is a spreadsheet&apos;s own file. Save the sheet as CSV, and choose that.</source>
        <translation>%1 是电子表格软件的专有文件。请将工作表另存为 CSV，再选择该文件。</translation>
    </message>
    <message>
        <source>%1 is already here, as &apos;%2&apos;.</source>
        <translation>%1 已存在，名为“%2”。</translation>
    </message>
    <message>
        <source>%1 is compressed. Unpack it, and choose what it holds.</source>
        <translation>%1 是压缩文件。请先解压，再选择其中的内容。</translation>
    </message>
    <message>
        <source>%1 is cut short</source>
        <translation>%1 不完整</translation>
    </message>
    <message>
        <source>%1 is cut short or damaged at its end. Copy or download it again.</source>
        <translation>%1 的末尾不完整或已损坏。请重新复制或下载。</translation>
    </message>
    <message>
        <source>%1 is cut short or damaged at row %2 of %3. Copy or download it again.</source>
        <translation>%1 在第 %2 行（共 %3 行）处不完整或已损坏。请重新复制或下载。</translation>
    </message>
    <message>
        <source>%1 is cut short within &apos;%2&apos;. Copy or download it again.</source>
        <translation>%1 在“%2”内部中断。请重新复制或下载。</translation>
    </message>
    <message>
        <source>%1 is cut short within its header.</source>
        <translation>%1 的文件头不完整。</translation>
    </message>
    <message>
        <source>%1 is cut short within its header. Copy or download it again.</source>
        <translation>%1 的文件头不完整。请重新复制或下载。</translation>
    </message>
    <message>
        <source>%1 is damaged: its header is not valid JSON.</source>
        <translation>%1 已损坏：其文件头不是有效的 JSON。</translation>
    </message>
    <message>
        <source>%1 is empty.</source>
        <translation>%1 为空。</translation>
    </message>
    <message>
        <source>%1 is in Minari&apos;s arrow or parquet format, which cannot be read. Save it with data_format=&quot;hdf5&quot;.</source>
        <translation>%1 是 Minari 的 arrow 或 parquet 格式，无法读取。请用 data_format=&quot;hdf5&quot; 保存。</translation>
    </message>
    <message>
        <source>%1 is in the space twice.</source>
        <translation>%1 在搜索空间中出现了两次。</translation>
    </message>
    <message>
        <source>%1 is larger than %2, so it is not a recipe or a sweep.</source>
        <translation>%1 大于 %2，因此不是配方或参数搜索文件。</translation>
    </message>
    <message>
        <source>%1 is longer than %2 characters.</source>
        <translation>%1 超过 %2 个字符。</translation>
    </message>
    <message>
        <source>%1 is missing</source>
        <translation>缺少 %1</translation>
    </message>
    <message>
        <source>%1 is neither a file nor a folder.</source>
        <translation>%1 既不是文件也不是文件夹。</translation>
    </message>
    <message>
        <source>%1 is not a safetensors file.</source>
        <translation>%1 不是 safetensors 文件。</translation>
    </message>
    <message>
        <source>%1 is not a safetensors file: its header would be larger than %2.</source>
        <translation>%1 不是 safetensors 文件：其文件头将大于 %2。</translation>
    </message>
    <message>
        <source>%1 is not a workspace: it has no %2 folder.</source>
        <translation>%1 不是工作区：其中没有 %2 文件夹。</translation>
    </message>
    <message>
        <source>%1 is not an Espalier bundle. &apos;export --format bundle&apos; makes one.</source>
        <translation>%1 不是 Espalier 运行包。可用“export --format bundle”生成。</translation>
    </message>
    <message>
        <source>%1 is not an HDF5 file. Offline data is a Minari data set or a D4RL file.</source>
        <translation>%1 不是 HDF5 文件。离线数据应为 Minari 数据集或 D4RL 文件。</translation>
    </message>
    <message>
        <source>%1 is not an IDX file of unsigned bytes.</source>
        <translation>%1 不是无符号字节的 IDX 文件。</translation>
    </message>
    <message>
        <source>%1 is not here, so %2 takes its default.</source>
        <translation>此处没有 %1，因此 %2 取默认值。</translation>
    </message>
    <message>
        <source>%1 is not here, so its recorded copy runs: %2.</source>
        <translation>此处没有 %1，因此执行其已记录的副本：%2。</translation>
    </message>
    <message>
        <source>%1 is one of the workspace&apos;s own files. Export to another place.</source>
        <translation>%1 是工作区自身的文件。请导出到其他位置。</translation>
    </message>
    <message>
        <source>%1 is one picture. Choose the folder that holds a folder for each class.</source>
        <translation>%1 是单张图片。请选择为每个类别各含一个子文件夹的文件夹。</translation>
    </message>
    <message>
        <source>%1 is partly damaged; what could be read is used.</source>
        <translation>%1 部分损坏；将使用能读取的部分。</translation>
    </message>
    <message>
        <source>%1 jumps from %2 to %3 at step %4, and is %5 at step %6.</source>
        <translation>%1 在第 %4 步从 %2 跳变为 %3，在第 %6 步为 %5。</translation>
    </message>
    <message>
        <source>%1 looks like a file from torch.save. Save the weights with safetensors.torch.save_file.</source>
        <translation>%1 看起来是 torch.save 生成的文件。请用 safetensors.torch.save_file 保存权重。</translation>
    </message>
    <message>
        <source>%1 made no gain %2 times in a row.</source>
        <translation>%1 已连续 %2 次没有提升。</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
    <message>
        <source>%1 must be %2, not &apos;%3&apos;.%4</source>
        <translation>%1 必须是%2，而不是“%3”。%4</translation>
    </message>
    <message>
        <source>%1 names no recipe. Put a line such as recipe = &quot;ppo-cartpole&quot; before its first [section].</source>
        <translation>%1 未指定配方。请在第一个 [节] 之前加入一行，如 recipe = &quot;ppo-cartpole&quot;。</translation>
    </message>
    <message>
        <source>%1 names no trainer. Put a line such as trainer = &quot;ppo&quot; before its first [section].</source>
        <translation>%1 未指定训练器。请在第一个 [节] 之前加入一行，如 trainer = &quot;ppo&quot;。</translation>
    </message>
    <message>
        <source>%1 needs a folder of pictures for each class, and two at least. For a table, choose the file itself.</source>
        <translation>%1 需要为每个类别提供一个图片文件夹，且至少两个。如果是表格，请选择文件本身。</translation>
    </message>
    <message>
        <source>%1 numbers</source>
        <translation>%1 个数</translation>
    </message>
    <message>
        <source>%1 of output left out</source>
        <translation>已略过 %1 的输出</translation>
    </message>
    <message>
        <source>%1 opens a quote (%2) that it does not close.</source>
        <translation>%1 中的引号（%2）没有闭合。</translation>
    </message>
    <message>
        <source>%1 or its packages changed while the run was queued. Resume it to go on with the new code.</source>
        <translation>运行排队期间，%1 或其软件包发生了更改。继续该运行即可使用新代码。</translation>
    </message>
    <message>
        <source>%1 pictures of %2 × %3 × %4</source>
        <translation>%1 张 %2 × %3 × %4 的图片</translation>
    </message>
    <message>
        <source>%1 reached %2, with a target of %3.</source>
        <translation>%1 已达到 %2，目标为 %3。</translation>
    </message>
    <message>
        <source>%1 rows</source>
        <translation>%1 行</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 to %2 continuous actions</source>
        <translation>%1 → %2 个连续动作</translation>
    </message>
    <message>
        <source>%1 to one of %2 actions</source>
        <translation>%1 → %2 个动作之一</translation>
    </message>
    <message>
        <source>%1 transitions, each from %2.</source>
        <translation>%1 条转移，每条为：%2。</translation>
    </message>
    <message>
        <source>%1 was %2 and is now %3</source>
        <translation>%1 原为 %2，现为 %3</translation>
    </message>
    <message>
        <source>%1 was ended by signal %2 (%3).</source>
        <translation>%1 被信号 %2（%3）终止。</translation>
    </message>
    <message>
        <source>%1 was killed (SIGKILL). Linux does that when memory runs out.</source>
        <translation>%1 被强制终止（SIGKILL）。Linux 在内存耗尽时会这样做。</translation>
    </message>
    <message>
        <source>%1 would be a class, but holds no pictures. Add some or remove it.</source>
        <translation>%1 本应是一个类别，但其中没有图片。请添加图片或删除它。</translation>
    </message>
    <message>
        <source>%1 would take %2 of memory, and %3 is available.</source>
        <translation>%1 需要 %2 内存，而可用内存为 %3。</translation>
    </message>
    <message>
        <source>%1 would take %2 of memory, and the limit for data is %3.</source>
        <translation>%1 需要 %2 内存，而数据的上限为 %3。</translation>
    </message>
    <message>
        <source>%1 wrote something else to Espalier&apos;s channel, which is file descriptor 3.</source>
        <translation>%1 向 Espalier 的通道（文件描述符 3）写入了其他内容。</translation>
    </message>
    <message>
        <source>%1 °C</source>
        <translation>%1 °C</translation>
    </message>
    <message>
        <source>%1% busy</source>
        <translation>利用率 %1%</translation>
    </message>
    <message>
        <source>%1, %2: %3 to train on, %4 to validate, %5 to test.</source>
        <translation>%1，%2：%3 个用于训练，%4 个用于验证，%5 个用于测试。</translation>
    </message>
    <message>
        <source>%1, in the range of %2</source>
        <translation>%1，%2 的范围内</translation>
    </message>
    <message>
        <source>%1, line %2</source>
        <translation>%1，第 %2 行</translation>
    </message>
    <message>
        <source>%1, row %2: &apos;%3&apos; in column &apos;%4&apos; could be %5 or %6. Set data.decimal to point or comma.</source>
        <translation>%1，第 %2 行：“%4”列中的“%3”可能是 %5，也可能是 %6。请将 data.decimal 设为 point 或 comma。</translation>
    </message>
    <message>
        <source>%1, row %2: &apos;%3&apos; in column &apos;%4&apos; is not a number when data.decimal is %5.</source>
        <translation>%1，第 %2 行：当 data.decimal 为 %5 时，“%4”列中的“%3”不是数字。</translation>
    </message>
    <message>
        <source>%1, row %2: &apos;%3&apos; in column &apos;%4&apos; is too large for a 32-bit number.</source>
        <translation>%1，第 %2 行：“%4”列中的“%3”超出 32 位数的范围。</translation>
    </message>
    <message>
        <source>%1, row %2: a field begins with a quote that is not closed at its end.</source>
        <translation>%1，第 %2 行：某个字段以引号开头，但末尾没有闭合。</translation>
    </message>
    <message>
        <source>%1, row %2: column &apos;%3&apos; holds &apos;%4&apos;, but &apos;%5&apos; in row %6. Use one decimal mark in a column.</source>
        <translation>%1，第 %2 行：“%3”列含有“%4”，但第 %6 行是“%5”。同一列中请只用一种小数点符号。</translation>
    </message>
    <message>
        <source>%1, row %2: column &apos;%3&apos; holds &apos;%4&apos;, which is not a finite number. Correct it or leave it empty.</source>
        <translation>%1，第 %2 行：“%3”列含有“%4”，它不是有限数。请更正或留空。</translation>
    </message>
    <message>
        <source>%1, row %2: the header has %3 fields, and this row has %4.</source>
        <translation>%1，第 %2 行：表头有 %3 个字段，而此行有 %4 个。</translation>
    </message>
    <message>
        <source>%1, row %2: the target &apos;%3&apos; holds &apos;%4&apos;, and regression needs numbers.</source>
        <translation>%1，第 %2 行：目标“%3”含有“%4”，而回归需要数字。</translation>
    </message>
    <message>
        <source>%1, row %2: the target &apos;%3&apos; is missing. Fill in or delete such rows, %4 in all.</source>
        <translation>%1，第 %2 行：缺少目标“%3”。请补全或删除这类行，共 %4 行。</translation>
    </message>
    <message>
        <source>%1, row %2: there is a zero byte, so the file is damaged or is not text.</source>
        <translation>%1，第 %2 行：含有零字节，文件已损坏或不是文本。</translation>
    </message>
    <message>
        <source>%1, row %2: this looks like a row of totals, not an example. Delete it.</source>
        <translation>%1，第 %2 行：这看起来是合计行，而不是样本。请删除它。</translation>
    </message>
    <message>
        <source>%1, transition %2: the %3 %4 is not one of the %5 that %6 has.</source>
        <translation>%1，第 %2 条转移：%3 %4 不在 %6 的 %5 个取值之中。</translation>
    </message>
    <message>
        <source>%1. Install it, or set %2 to an interpreter that has it.</source>
        <translation>%1。请安装它，或将 %2 设为已安装它的解释器。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1: %2 is set twice.</source>
        <translation>%1：%2 被设置了两次。</translation>
    </message>
    <message>
        <source>%1: %2 must be a list of choices, or a range such as { min = 0, max = 1 }.</source>
        <translation>%1：%2 必须是候选值列表，或形如 { min = 0, max = 1 } 的范围。</translation>
    </message>
    <message>
        <source>%1: %2 must be a number, text, true, false or a list of whole numbers.</source>
        <translation>%1：%2 必须是数字、文本、true、false 或整数列表。</translation>
    </message>
    <message>
        <source>%1: %2 must be text in quotes.</source>
        <translation>%1：%2 必须是带引号的文本。</translation>
    </message>
    <message>
        <source>%1: %2; %3.</source>
        <translation>%1：%2；%3。</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; has the shape %3, where the other arrays call for %4.</source>
        <translation>%1：“%2”的形状为 %3，而其他数组要求 %4。</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; has the type %3, which cannot be read. Save it as F32, F16 or BF16.</source>
        <translation>%1：“%2”的类型为 %3，无法读取。请保存为 F32、F16 或 BF16。</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; is %3, which does not match its %4 bytes.</source>
        <translation>%1：“%2”为 %3，与其 %4 字节的大小不符。</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; is not an array of numbers. Text and encoded pictures cannot be read.</source>
        <translation>%1：“%2”不是数字数组。无法读取文本和已编码的图片。</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; overlaps another tensor, or follows a gap.</source>
        <translation>%1：“%2”与另一个张量重叠，或其前面有空隙。</translation>
    </message>
    <message>
        <source>%1: column &apos;%2&apos; has %3 classes, and the limit is %4.</source>
        <translation>%1：“%2”列有 %3 个类别，上限为 %4。</translation>
    </message>
    <message>
        <source>%1: column &apos;%2&apos; has another text in nearly every row, so it does not hold classes.</source>
        <translation>%1：“%2”列几乎每行的文本都不同，因此不是类别。</translation>
    </message>
    <message>
        <source>%1: column &apos;%2&apos; has more than %3 different numbers, which is the limit for classes. Set data.task to regression.</source>
        <translation>%1：“%2”列有超过 %3 个不同的数，超出了类别数的上限。请将 data.task 设为 regression。</translation>
    </message>
    <message>
        <source>%1: column &apos;%2&apos; has the same value in every row, so there is nothing to learn.</source>
        <translation>%1：“%2”列每行的值都相同，没有可学习的内容。</translation>
    </message>
    <message>
        <source>%1: row %2 of &apos;%3&apos;, counted from 0, holds %4. All values must be finite.</source>
        <translation>%1：“%3”的第 %2 行（从 0 起算）含有 %4。所有值都必须是有限的。</translation>
    </message>
    <message>
        <source>%1: the header does not give the type, shape and offsets of &apos;%2&apos;.</source>
        <translation>%1：文件头没有给出“%2”的类型、形状和偏移量。</translation>
    </message>
    <message>
        <source>%1: the range of %2 needs a min and a max.</source>
        <translation>%1：%2 的范围需要 min 和 max。</translation>
    </message>
    <message>
        <source>%1: this is not valid TOML. %2.</source>
        <translation>%1：不是有效的 TOML。%2。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; %2. %3</source>
        <translation>“%1”%2。%3</translation>
    </message>
    <message>
        <source>&apos;%1&apos; at step %2</source>
        <translation>“%1”的第 %2 步</translation>
    </message>
    <message>
        <source>&apos;%1&apos; can only be viewed: it has no state to replay.</source>
        <translation>“%1”只能查看：它没有可重放的状态。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; failed. %2</source>
        <translation>“%1”失败。%2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; finished early: %2 Change a setting or the script to go on.</source>
        <translation>“%1”已提前完成：%2如需继续，请更改设置或脚本。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; finished early: %2 Change stop.at or stop.patience to go on.</source>
        <translation>“%1”已提前完成：%2如需继续，请更改 stop.at 或 stop.patience。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has a pinned checkpoint at step %2. Unpin it first, or delete it too with --force.</source>
        <translation>“%1”在第 %2 步有已固定的检查点。请先取消固定，或用 --force 一并删除。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has another digest than &apos;%2&apos; at step %3.</source>
        <translation>“%1”与“%2”在第 %3 步的摘要不同。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has just been trained by another process. Look at it again before resuming.</source>
        <translation>“%1”刚被另一个进程训练过。继续之前请重新查看。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has logged no pictures.</source>
        <translation>“%1”没有记录任何图片。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no checkpoint at step %2.</source>
        <translation>“%1”在第 %2 步没有检查点。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no checkpoint yet.</source>
        <translation>“%1”还没有检查点。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no checkpoint, so it starts again from step 0.</source>
        <translation>“%1”没有检查点，因此从第 0 步重新开始。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no recorded source. Only a script&apos;s runs have.</source>
        <translation>“%1”没有记录源代码。只有脚本的运行才有。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has not reported %2 by step %3.</source>
        <translation>“%1”到第 %3 步仍未报告 %2。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has nothing to evaluate. A script gives its function to run.evaluation().</source>
        <translation>“%1”没有可评估的内容。脚本应将其函数传给 run.evaluation()。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has recorded no digest to compare with.</source>
        <translation>“%1”没有记录可供比较的摘要。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has the same digest as &apos;%2&apos; at step %3.</source>
        <translation>“%1”与“%2”在第 %3 步的摘要相同。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has trained to step %2, so it has no step %3.</source>
        <translation>“%1”只训练到第 %2 步，因此没有第 %3 步。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is %2 in the checkpoint, but %3 with these settings.</source>
        <translation>“%1”在检查点中是 %2，而在当前设置下是 %3。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is %2, at step %3. %4</source>
        <translation>“%1”%2，位于第 %3 步。%4</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is %2. Stop it before deleting it.</source>
        <translation>“%1”%2。请先停止再删除。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is already %2 on %3. Stop it first, or fork it.</source>
        <translation>“%1”已在 %3 上（%2）。请先停止，或从它分叉。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is in the sweep &apos;%2&apos;, which has not finished. Resume the sweep, or fork the run.</source>
        <translation>“%1”属于尚未完成的参数搜索“%2”。请继续该搜索，或从此运行分叉。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not training: it is %2.</source>
        <translation>“%1”不在训练中：其状态为“%2”。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is the target, so it cannot be in data.ignore.</source>
        <translation>“%1”是目标，因此不能列在 data.ignore 中。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; owns a checkpoint that is not on its line</source>
        <translation>“%1”拥有一个不在其训练线上的检查点</translation>
    </message>
    <message>
        <source>--until %1 is before step %2, where training would begin.</source>
        <translation>--until %1 早于训练将要开始的第 %2 步。</translation>
    </message>
    <message>
        <source>A CSV or TSV table, a folder with a folder of pictures for each class, or IDX files.</source>
        <translation>CSV 或 TSV 表格、每个类别各含一个图片文件夹的文件夹，或 IDX 文件。</translation>
    </message>
    <message>
        <source>A Gymnasium environment can have at most %1 copies.</source>
        <translation>Gymnasium 环境最多可有 %1 个副本。</translation>
    </message>
    <message>
        <source>A Minari data set, a D4RL file, or run:REF for a checkpoint&apos;s replay memory. If empty, it records CartPole-v1 itself.</source>
        <translation>Minari 数据集、D4RL 文件，或表示某检查点回放池的 run:REF。留空则自行录制 CartPole-v1。</translation>
    </message>
    <message>
        <source>A checkpoint, such as base@best, to play in place of the pool. Its weights are copied into this run.</source>
        <translation>代替对手池进行对弈的检查点，如 base@best。其权重会复制到此运行中。</translation>
    </message>
    <message>
        <source>A grid needs a list of choices for %1, not a range.</source>
        <translation>网格搜索需要 %1 的候选值列表，而不是范围。</translation>
    </message>
    <message>
        <source>A longer gradient is scaled down to this norm; 0 turns this off.</source>
        <translation>更长的梯度会被缩放到此范数；0 表示关闭。</translation>
    </message>
    <message>
        <source>A regular expression for the names of the weights that training leaves as they are.</source>
        <translation>正则表达式，匹配训练时保持不变的权重的名称。</translation>
    </message>
    <message>
        <source>A regular expression for the names of the weights to take from there; if empty, all.</source>
        <translation>正则表达式，匹配要从那里载入的权重的名称；留空则载入全部。</translation>
    </message>
    <message>
        <source>A replay has to save the state at step %1, and the workspace is read-only.</source>
        <translation>重放需要保存第 %1 步的状态，但工作区是只读的。</translation>
    </message>
    <message>
        <source>A replay memory of %1 transitions takes %2, and %3 has %4. Lower replay.capacity to %5 or less.</source>
        <translation>容纳 %1 条转移的回放池需要 %2，而 %3 只有 %4。请将 replay.capacity 降到 %5 或更低。</translation>
    </message>
    <message>
        <source>A replay of &apos;%1&apos; that recorded each iteration. %2</source>
        <translation>“%1”的一次重放，记录了每次迭代。%2</translation>
    </message>
    <message>
        <source>A run has the unknown state &apos;%1&apos;.</source>
        <translation>某个运行处于未知状态“%1”。</translation>
    </message>
    <message>
        <source>A run needs a name.</source>
        <translation>运行需要一个名称。</translation>
    </message>
    <message>
        <source>A run that was stopped and resumed ends in another state than a straight one.</source>
        <translation>停止后再继续的运行，其最终状态与未中断的运行不同。</translation>
    </message>
    <message>
        <source>A segment of the bundle has the id of another in this workspace, so nothing was imported.</source>
        <translation>运行包中某个区段的 ID 与此工作区中的另一个相同，因此未导入任何内容。</translation>
    </message>
    <message>
        <source>A table&apos;s columns that are no inputs, with commas between them.</source>
        <translation>表格中不作为输入的列，以逗号分隔。</translation>
    </message>
    <message>
        <source>A trace of steps %1 to %2 is in %3. Perfetto and chrome://tracing open it.</source>
        <translation>第 %1 至 %2 步的跟踪记录位于 %3。可用 Perfetto 或 chrome://tracing 打开。</translation>
    </message>
    <message>
        <source>Acts on</source>
        <translation>行动设备</translation>
    </message>
    <message>
        <source>Adam&apos;s epsilon</source>
        <translation>Adam 的 epsilon</translation>
    </message>
    <message>
        <source>AdamW, or stochastic gradient descent with momentum.</source>
        <translation>AdamW，或带动量的随机梯度下降。</translation>
    </message>
    <message>
        <source>Add to the pool every</source>
        <translation>入池间隔</translation>
    </message>
    <message>
        <source>Added to Adam&apos;s denominator.</source>
        <translation>加到 Adam 的分母上。</translation>
    </message>
    <message>
        <source>After %1 %2 must come a number, not &apos;%3&apos;.</source>
        <translation>%1 %2 之后必须是数字，而不是“%3”。</translation>
    </message>
    <message>
        <source>After %1: must come one of %2.</source>
        <translation>%1: 之后必须是以下之一：%2。</translation>
    </message>
    <message>
        <source>After the @ in &apos;%1&apos; must come last, best or a step.</source>
        <translation>“%1”中的 @ 之后必须是 last、best 或步数。</translation>
    </message>
    <message>
        <source>All but the weights starts fresh, at step 0.</source>
        <translation>除权重外，一切从第 0 步重新开始。</translation>
    </message>
    <message>
        <source>All pictures in %1 have the same label, so there is nothing to learn.</source>
        <translation>%1 中所有图片的标签都相同，没有可学习的内容。</translation>
    </message>
    <message>
        <source>An action is allowed if the data&apos;s player is at least this share as likely to take it as its favourite. 0 is DQN, and 1 is cloning.</source>
        <translation>若数据中的玩家选择某动作的概率不低于其首选动作概率的这一比例，则允许该动作。0 即 DQN，1 即行为克隆。</translation>
    </message>
    <message>
        <source>An error on the GPU has left CUDA unusable in this process, for every run in it: %1. The checkpoints are unharmed, and a new process can resume from them.</source>
        <translation>GPU 上的错误导致此进程中的所有运行都无法再使用 CUDA：%1。检查点未受影响，新的进程可以从中继续。</translation>
    </message>
    <message>
        <source>An error on the GPU has left CUDA unusable in this process: %1. Start Espalier again. If it recurs, set compute.path to eager.</source>
        <translation>GPU 上的错误导致此进程无法再使用 CUDA：%1。请重新启动 Espalier。如再次出现，请将 compute.path 设为 eager。</translation>
    </message>
    <message>
        <source>An estimate of how far an iteration has moved the policy.</source>
        <translation>一次迭代使策略变化程度的估计。</translation>
    </message>
    <message>
        <source>An unknown kind of exception was thrown.</source>
        <translation>抛出了未知类型的异常。</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>命令行参数</translation>
    </message>
    <message>
        <source>At step %1, %2 holds a NaN or an infinity. Choose an earlier step.</source>
        <translation>在第 %1 步，%2 含有 NaN 或无穷大。请选择更早的一步。</translation>
    </message>
    <message>
        <source>Atoms</source>
        <translation>原子数</translation>
    </message>
    <message>
        <source>Balance a pole on a cart: the usual first benchmark, with a top return of 500.</source>
        <translation>让小车上的杆保持平衡：常见的入门基准，最高回报为 500。</translation>
    </message>
    <message>
        <source>Balance the pole by learning what each push is worth, from a memory of past steps.</source>
        <translation>从过去各步的记忆中学习每次推动的价值，让杆保持平衡。</translation>
    </message>
    <message>
        <source>Balance the pole by predicting the whole distribution of returns.</source>
        <translation>通过预测回报的完整分布，让杆保持平衡。</translation>
    </message>
    <message>
        <source>Batch size</source>
        <translation>批大小</translation>
    </message>
    <message>
        <source>Best by</source>
        <translation>评分指标</translation>
    </message>
    <message>
        <source>Best is</source>
        <translation>最佳方向</translation>
    </message>
    <message>
        <source>Brought &apos;%1&apos; up to step %2.</source>
        <translation>已将“%1”更新到第 %2 步。</translation>
    </message>
    <message>
        <source>Bundle, to resume in another workspace</source>
        <translation>运行包，用于在其他工作区继续</translation>
    </message>
    <message>
        <source>CUDA cannot be used: %1.</source>
        <translation>无法使用 CUDA：%1。</translation>
    </message>
    <message>
        <source>CUDA finds no GPU.</source>
        <translation>CUDA 未找到 GPU。</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>容量</translation>
    </message>
    <message>
        <source>Changed: %1</source>
        <translation>更改：%1</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>类别数</translation>
    </message>
    <message>
        <source>Clip range</source>
        <translation>裁剪范围</translation>
    </message>
    <message>
        <source>Code path</source>
        <translation>代码路径</translation>
    </message>
    <message>
        <source>Code: %1</source>
        <translation>代码：%1</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Column %1 has no name, so it is taken for an index and ignored.</source>
        <translation>第 %1 列没有名称，因此被视为索引并忽略。</translation>
    </message>
    <message>
        <source>Column %1 is full.</source>
        <translation>第 %1 列已满。</translation>
    </message>
    <message>
        <source>Column &apos;%1&apos; has %2 categories. The %3 most frequent are kept, and the rest share one.</source>
        <translation>“%1”列有 %2 种取值。保留最常见的 %3 种，其余合为一种。</translation>
    </message>
    <message>
        <source>Column &apos;%1&apos; has another text in nearly every row, so it is taken for an identifier and ignored.</source>
        <translation>“%1”列几乎每行的文本都不同，因此被视为标识符并忽略。</translation>
    </message>
    <message>
        <source>Column &apos;%1&apos; holds both numbers and words, such as &apos;%2&apos; in row %3, so it is read as text.</source>
        <translation>“%1”列同时含有数字和文字（如第 %3 行的“%2”），因此按文本读取。</translation>
    </message>
    <message>
        <source>Column &apos;%1&apos; holds dates, which are read as categories. To use their order, save them as numbers.</source>
        <translation>“%1”列含有日期，将按类别型取值读取。如需利用其顺序，请保存为数字。</translation>
    </message>
    <message>
        <source>Command: %1</source>
        <translation>命令：%1</translation>
    </message>
    <message>
        <source>Convolutions</source>
        <translation>卷积层</translation>
    </message>
    <message>
        <source>Copy what a recorded player usually does.</source>
        <translation>模仿录制的玩家通常的做法。</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Data: %1, with the fingerprint %2</source>
        <translation>数据：%1，指纹为 %2</translation>
    </message>
    <message>
        <source>Decimal mark</source>
        <translation>小数点符号</translation>
    </message>
    <message>
        <source>Declared by the script.</source>
        <translation>由脚本声明。</translation>
    </message>
    <message>
        <source>Device: %1</source>
        <translation>设备：%1</translation>
    </message>
    <message>
        <source>Discount</source>
        <translation>折扣因子</translation>
    </message>
    <message>
        <source>Disk budget</source>
        <translation>磁盘预算</translation>
    </message>
    <message>
        <source>Double</source>
        <translation>双重 Q</translation>
    </message>
    <message>
        <source>Draws a transition more often the more wrongly it was last predicted.</source>
        <translation>一条转移上次的预测误差越大，被抽中的次数就越多。</translation>
    </message>
    <message>
        <source>Dropout</source>
        <translation>Dropout</translation>
    </message>
    <message>
        <source>Dueling</source>
        <translation>对决网络</translation>
    </message>
    <message>
        <source>Each update shrinks the weights by this times the rate.</source>
        <translation>每次更新按此值乘以学习率的比例缩小权重。</translation>
    </message>
    <message>
        <source>Each window of this many steps is recorded as one point: mean, min, max and count.</source>
        <translation>每这么多步为一个窗口，记录为一个点：均值、最小值、最大值和计数。</translation>
    </message>
    <message>
        <source>Earlier checkpoints: %1</source>
        <translation>更早的检查点：%1</translation>
    </message>
    <message>
        <source>Entropy bonus</source>
        <translation>熵奖励</translation>
    </message>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Environment variables to add, as in NAME=value OTHER=&apos;two words&apos;.</source>
        <translation>要添加的环境变量，如 NAME=value OTHER=&apos;two words&apos;。</translation>
    </message>
    <message>
        <source>Environment: %1, with %2</source>
        <translation>环境：%1，使用 %2</translation>
    </message>
    <message>
        <source>Environments</source>
        <translation>环境数</translation>
    </message>
    <message>
        <source>Episodes</source>
        <translation>回合数</translation>
    </message>
    <message>
        <source>Epochs</source>
        <translation>遍历次数</translation>
    </message>
    <message>
        <source>Evaluate every</source>
        <translation>评估间隔</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>样本数</translation>
    </message>
    <message>
        <source>Examples in one gradient update. A step is one example.</source>
        <translation>一次梯度更新中的样本数。一步即一个样本。</translation>
    </message>
    <message>
        <source>Falls over</source>
        <translation>衰减步数</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>特征数</translation>
    </message>
    <message>
        <source>Files that are not pictures in a class&apos;s folder are skipped, %1 in all, such as %2.</source>
        <translation>已跳过不是类别文件夹中图片的文件，共 %1 个，如 %2。</translation>
    </message>
    <message>
        <source>Fingerprint</source>
        <translation>指纹</translation>
    </message>
    <message>
        <source>Finish early by</source>
        <translation>判断指标</translation>
    </message>
    <message>
        <source>Finishes the run after this many evaluations (for a training metric, windows) with no gain; 0 turns this off.</source>
        <translation>连续这么多次评估（对训练指标而言是窗口）没有提升时结束运行；0 表示关闭。</translation>
    </message>
    <message>
        <source>Finishes the run when the metric reaches this value.</source>
        <translation>指标达到此值时结束运行。</translation>
    </message>
    <message>
        <source>Finishing early by %1 needs evaluations, but eval.every_steps is 0.</source>
        <translation>按 %1 提前完成需要评估，但 eval.every_steps 为 0。</translation>
    </message>
    <message>
        <source>First correction</source>
        <translation>初始校正</translation>
    </message>
    <message>
        <source>First epsilon</source>
        <translation>初始 epsilon</translation>
    </message>
    <message>
        <source>First temperature</source>
        <translation>初始温度</translation>
    </message>
    <message>
        <source>First weights: from %1</source>
        <translation>初始权重：来自 %1</translation>
    </message>
    <message>
        <source>First weights: those that match %2, from %1</source>
        <translation>初始权重：%1 中与 %2 匹配的部分</translation>
    </message>
    <message>
        <source>Fixed opponent</source>
        <translation>固定对手</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>For observations that are pictures, the channels of each 3 × 3 convolution before those.</source>
        <translation>观测为图片时，隐藏层之前每个 3 × 3 卷积的通道数。</translation>
    </message>
    <message>
        <source>For pictures, the channels of each 3 × 3 convolution before those. Each halves the picture&apos;s sides.</source>
        <translation>对于图片，隐藏层之前每个 3 × 3 卷积的通道数。每层使图片边长减半。</translation>
    </message>
    <message>
        <source>Freeze</source>
        <translation>冻结</translation>
    </message>
    <message>
        <source>From step</source>
        <translation>起始步</translation>
    </message>
    <message>
        <source>Frozen: %1.</source>
        <translation>已冻结：%1。</translation>
    </message>
    <message>
        <source>GAE lambda</source>
        <translation>GAE lambda</translation>
    </message>
    <message>
        <source>Give a setting together with its values, as in optimizer.lr=1e-4,3e-4,1e-3.</source>
        <translation>请同时给出设置及其取值，如 optimizer.lr=1e-4,3e-4,1e-3。</translation>
    </message>
    <message>
        <source>Give either a count of seeds or their values.</source>
        <translation>请给出种子的个数或种子的取值，二者择一。</translation>
    </message>
    <message>
        <source>Gradient limit</source>
        <translation>梯度上限</translation>
    </message>
    <message>
        <source>Gradient updates after those steps.</source>
        <translation>这些步之后的梯度更新次数。</translation>
    </message>
    <message>
        <source>Gradient updates between copies to the target network.</source>
        <translation>两次复制到目标网络之间的梯度更新次数。</translation>
    </message>
    <message>
        <source>Gradient updates in each pass.</source>
        <translation>每次遍历中的梯度更新次数。</translation>
    </message>
    <message>
        <source>Gymnasium&apos;s Python</source>
        <translation>Gymnasium 的 Python</translation>
    </message>
    <message>
        <source>Gymnasium&apos;s folder</source>
        <translation>Gymnasium 文件夹</translation>
    </message>
    <message>
        <source>Gymnasium&apos;s options</source>
        <translation>Gymnasium 选项</translation>
    </message>
    <message>
        <source>Half the critic&apos;s squared error.</source>
        <translation>价值网络平方误差的一半。</translation>
    </message>
    <message>
        <source>Hidden layers</source>
        <translation>隐藏层</translation>
    </message>
    <message>
        <source>Highest return</source>
        <translation>最高回报</translation>
    </message>
    <message>
        <source>How badly it predicts the data&apos;s actions: the cross-entropy, or for continuous ones the squared error.</source>
        <translation>对数据中动作的预测误差：交叉熵，连续动作则为平方误差。</translation>
    </message>
    <message>
        <source>How far a predicted number is from the truth, in the target&apos;s own units, over the validation examples.</source>
        <translation>验证样本上预测值与真实值的差距，以目标自身的单位计。</translation>
    </message>
    <message>
        <source>How far one iteration may move the probability of an action, as a ratio.</source>
        <translation>一次迭代最多可使动作概率改变多少，以比值计。</translation>
    </message>
    <message>
        <source>How far the loss undoes the bias of priorities. It rises to 1 at the last step.</source>
        <translation>损失在多大程度上抵消优先级带来的偏差。到最后一步时升至 1。</translation>
    </message>
    <message>
        <source>How long a stop waits for the script before it is killed, and at least three times its longest iteration. 0 waits for ever.</source>
        <translation>停止时等待脚本多久后将其强制终止，且至少为其最长迭代的三倍。0 表示一直等待。</translation>
    </message>
    <message>
        <source>How many begin. A grid has one for each combination.</source>
        <translation>开始时的运行数。网格搜索中每种组合各一个。</translation>
    </message>
    <message>
        <source>How many copies of the environment step together.</source>
        <translation>同时步进的环境副本数。</translation>
    </message>
    <message>
        <source>How many earlier selves are kept as opponents.</source>
        <translation>保留多少个先前版本作为对手。</translation>
    </message>
    <message>
        <source>How many episodes one evaluation plays.</source>
        <translation>一次评估进行多少个回合。</translation>
    </message>
    <message>
        <source>How many of the best checkpoints to keep. An evaluation that would be among them is saved.</source>
        <translation>保留多少个最佳检查点。能跻身其中的评估会被保存。</translation>
    </message>
    <message>
        <source>How many of the newest checkpoints to keep. The very newest is always kept.</source>
        <translation>保留多少个最新检查点。最新的一个始终保留。</translation>
    </message>
    <message>
        <source>How many of the newest transitions are remembered.</source>
        <translation>记住多少条最新的转移。</translation>
    </message>
    <message>
        <source>How many of them are the data&apos;s own test set.</source>
        <translation>其中有多少属于数据自带的测试集。</translation>
    </message>
    <message>
        <source>How many rewards are added up before the target network&apos;s value.</source>
        <translation>在使用目标网络的价值之前累加多少步奖励。</translation>
    </message>
    <message>
        <source>How many there are, those held out included.</source>
        <translation>样本总数，包括留出的部分。</translation>
    </message>
    <message>
        <source>How many there are; 0 for regression.</source>
        <translation>类别的数量；回归时为 0。</translation>
    </message>
    <message>
        <source>How many times it has been through the training examples.</source>
        <translation>已遍历训练样本的次数。</translation>
    </message>
    <message>
        <source>How many transitions the data has.</source>
        <translation>数据中的转移条数。</translation>
    </message>
    <message>
        <source>How much a reward counts for each step that it lies ahead.</source>
        <translation>奖励每推后一步，其权重所乘的系数。</translation>
    </message>
    <message>
        <source>How often a copy of the policy joins the pool, in place of the oldest.</source>
        <translation>每隔多久将策略的副本加入对手池，替换最旧的一个。</translation>
    </message>
    <message>
        <source>How strongly priorities count; 0 draws uniformly.</source>
        <translation>优先级的影响强度；0 表示均匀抽取。</translation>
    </message>
    <message>
        <source>How the rate changes between step 0 and the last step: linear and cosine fall to zero.</source>
        <translation>学习率从第 0 步到最后一步如何变化：linear 和 cosine 会降到零。</translation>
    </message>
    <message>
        <source>How undecided the policy is, in nats. It falls as the policy settles.</source>
        <translation>策略的不确定程度，单位为奈特。随策略趋于稳定而下降。</translation>
    </message>
    <message>
        <source>How undecided the policy is, in nats. It tends to sac.target_entropy.</source>
        <translation>策略的不确定程度，单位为奈特。趋向 sac.target_entropy。</translation>
    </message>
    <message>
        <source>Identifies the data by what it holds, however and wherever it is saved.</source>
        <translation>按内容标识数据，与保存方式和位置无关。</translation>
    </message>
    <message>
        <source>Identifies the kinds of inputs, their categories and the classes.</source>
        <translation>标识输入的种类、各自的取值以及类别。</translation>
    </message>
    <message>
        <source>Ignored columns</source>
        <translation>忽略的列</translation>
    </message>
    <message>
        <source>Imported &apos;%1&apos; at step %2.</source>
        <translation>已导入“%1”，位于第 %2 步。</translation>
    </message>
    <message>
        <source>Imported &apos;%1&apos;, to step %2.</source>
        <translation>已导入“%1”，至第 %2 步。</translation>
    </message>
    <message>
        <source>Imported from %1, where it began at %2.</source>
        <translation>导入自 %1，在那里开始于 %2。</translation>
    </message>
    <message>
        <source>In %1, %2 adds up to %3, but to %4 with LibTorch on the CPU.</source>
        <translation>在 %1 中，%2 之和为 %3，而在 CPU 上用 LibTorch 为 %4。</translation>
    </message>
    <message>
        <source>In column &apos;%1&apos;, &apos;%2&apos; is read as %3, going by the other columns&apos; decimal mark.</source>
        <translation>依据其他列的小数点符号，“%1”列中的“%2”被读作 %3。</translation>
    </message>
    <message>
        <source>In the iteration that ends at step %1, %2 is the first to turn non-finite, with %3 more.</source>
        <translation>在结束于第 %1 步的迭代中，%2 最先变为非有限值，另有 %3 个。</translation>
    </message>
    <message>
        <source>In the iteration that ends at step %1, %2 is the first to turn non-finite.</source>
        <translation>在结束于第 %1 步的迭代中，%2 最先变为非有限值。</translation>
    </message>
    <message>
        <source>Input shape</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>Interpreter</source>
        <translation>解释器</translation>
    </message>
    <message>
        <source>It did not answer within %1 of the stop.</source>
        <translation>发出停止请求后 %1内没有响应。</translation>
    </message>
    <message>
        <source>It gave a reward that is NaN or infinite.</source>
        <translation>它给出的奖励为 NaN 或无穷大。</translation>
    </message>
    <message>
        <source>It gave an observation that is NaN or infinite.</source>
        <translation>它给出的观测为 NaN 或无穷大。</translation>
    </message>
    <message>
        <source>It goes on with the run&apos;s present settings, not those it had at step %1: %2.</source>
        <translation>将使用该运行当前的设置继续，而不是第 %1 步时的设置：%2。</translation>
    </message>
    <message>
        <source>It stops at step %1, after %2 points. Choose a shorter range for the rest.</source>
        <translation>记录 %2 个点后，在第 %1 步停止。其余部分请选择更短的范围。</translation>
    </message>
    <message>
        <source>It was saved, but did not exit cleanly. %1</source>
        <translation>已保存，但未正常退出。%1</translation>
    </message>
    <message>
        <source>Its randomness</source>
        <translation>其随机程度</translation>
    </message>
    <message>
        <source>Keep best</source>
        <translation>保留最佳</translation>
    </message>
    <message>
        <source>Keep last</source>
        <translation>保留最新</translation>
    </message>
    <message>
        <source>Keeps older checkpoints ever more sparsely: the gaps double with the distance from the newest, and a higher number keeps more. 0 turns this off.</source>
        <translation>越旧的检查点保留得越稀疏：间隔随着与最新检查点的距离而加倍，数值越大保留越多。0 表示关闭。</translation>
    </message>
    <message>
        <source>Keys all random numbers. A new seed in a fork takes effect from that point on.</source>
        <translation>决定所有随机数。分叉中的新种子从分叉处起生效。</translation>
    </message>
    <message>
        <source>Keys the sweep&apos;s own draws. The runs have the recipe&apos;s seed.</source>
        <translation>决定参数搜索自身的随机抽取。各运行使用配方的种子。</translation>
    </message>
    <message>
        <source>Keyword arguments for gymnasium.make, as in is_slippery=False map_name=&apos;8x8&apos;.</source>
        <translation>gymnasium.make 的关键字参数，如 is_slippery=False map_name=&apos;8x8&apos;。</translation>
    </message>
    <message>
        <source>Lag</source>
        <translation>滞后</translation>
    </message>
    <message>
        <source>Last epsilon</source>
        <translation>最终 epsilon</translation>
    </message>
    <message>
        <source>Learn Connect Four against earlier selves. Then play against it in Watch.</source>
        <translation>与先前的自己对弈，学习四子棋。之后可在“观看”中与它对战。</translation>
    </message>
    <message>
        <source>Learn a small Breakout from its 10 × 10 pixels, with a convolutional network.</source>
        <translation>用卷积网络，从 10 × 10 像素中学习一个小型打砖块游戏。</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>Learning starts</source>
        <translation>开始学习于</translation>
    </message>
    <message>
        <source>Load only</source>
        <translation>仅载入</translation>
    </message>
    <message>
        <source>Loaded from</source>
        <translation>载入自</translation>
    </message>
    <message>
        <source>Loads from %1: %2.</source>
        <translation>从 %1 载入：%2。</translation>
    </message>
    <message>
        <source>Lower trusts the critic more; higher trusts the rewards seen.</source>
        <translation>越低越信任价值网络；越高越信任实际得到的奖励。</translation>
    </message>
    <message>
        <source>Lowest return</source>
        <translation>最低回报</translation>
    </message>
    <message>
        <source>Make the network or the batch smaller, or stop other runs.</source>
        <translation>请减小网络或批大小，或停止其他运行。</translation>
    </message>
    <message>
        <source>Meaning</source>
        <translation>含义</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Metrics as CSV</source>
        <translation>CSV 格式的指标</translation>
    </message>
    <message>
        <source>Metrics as a TensorBoard folder</source>
        <translation>TensorBoard 文件夹格式的指标</translation>
    </message>
    <message>
        <source>Milestones</source>
        <translation>里程碑</translation>
    </message>
    <message>
        <source>Minibatches</source>
        <translation>小批数</translation>
    </message>
    <message>
        <source>Minus the value, entropy included, that the critics give the policy&apos;s actions.</source>
        <translation>价值网络对策略动作的估值（含熵）的相反数。</translation>
    </message>
    <message>
        <source>Missing</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>More than one id starts with &apos;%1&apos;. Give more of it.</source>
        <translation>有多个 ID 以“%1”开头。请给出更多字符。</translation>
    </message>
    <message>
        <source>Most of it is for one minibatch: raise ppo.minibatches, or stop other runs.</source>
        <translation>大部分用于单个小批：请增大 ppo.minibatches，或停止其他运行。</translation>
    </message>
    <message>
        <source>Most of it is for the replay memory: lower replay.capacity, or stop other runs.</source>
        <translation>大部分用于回放池：请降低 replay.capacity，或停止其他运行。</translation>
    </message>
    <message>
        <source>Most of it is for the rollout: lower ppo.rollout_steps or env.count, or stop other runs.</source>
        <translation>大部分用于采样轨迹：请降低 ppo.rollout_steps 或 env.count，或停止其他运行。</translation>
    </message>
    <message>
        <source>Most of it is for the weights: make model.hidden narrower, or stop other runs.</source>
        <translation>大部分用于权重：请减小 model.hidden 的宽度，或停止其他运行。</translation>
    </message>
    <message>
        <source>Moved &apos;%1&apos; forward from step %2 to %3.</source>
        <translation>已将“%1”从第 %2 步推进到第 %3 步。</translation>
    </message>
    <message>
        <source>N-step</source>
        <translation>N 步</translation>
    </message>
    <message>
        <source>No checkpoint of &apos;%1&apos; has a score for %2, so none is best.</source>
        <translation>“%1”的检查点都没有 %2 的得分，因此没有最佳检查点。</translation>
    </message>
    <message>
        <source>No fork is keeping this checkpoint, so there is nothing to release.</source>
        <translation>没有分叉在保留此检查点，因此无需释放。</translation>
    </message>
    <message>
        <source>No run has a finite value of %1. %2</source>
        <translation>没有任何运行的 %1 为有限值。%2</translation>
    </message>
    <message>
        <source>Normalize observations</source>
        <translation>观测归一化</translation>
    </message>
    <message>
        <source>Normalize rewards</source>
        <translation>奖励归一化</translation>
    </message>
    <message>
        <source>Not compared, up to step %1: %2</source>
        <translation>第 %1 步及之前未比较：%2</translation>
    </message>
    <message>
        <source>Not exact: %1</source>
        <translation>不精确：%1</translation>
    </message>
    <message>
        <source>Nothing was imported. %1</source>
        <translation>未导入任何内容。%1</translation>
    </message>
    <message>
        <source>Of one example: its columns, or a picture&apos;s height, width and channels.</source>
        <translation>单个样本的形状：其列数，或图片的高、宽和通道数。</translation>
    </message>
    <message>
        <source>Only a built-in trainer can load some of the weights. Export them, and load them in the script.</source>
        <translation>只有内置训练器才能载入部分权重。请导出权重，并在脚本中载入。</translation>
    </message>
    <message>
        <source>Opponent&apos;s checkpoint</source>
        <translation>对手的检查点</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Out of memory. %1</source>
        <translation>内存不足。%1</translation>
    </message>
    <message>
        <source>Out of memory. %1 (%2)</source>
        <translation>内存不足。%1（%2）</translation>
    </message>
    <message>
        <source>Out of memory: these settings need about %1, and %2 has %3 free. %4</source>
        <translation>内存不足：这些设置约需 %1，而 %2 仅剩 %3。%4</translation>
    </message>
    <message>
        <source>Outscore a clumsy player from a recording of its games, without ever playing.</source>
        <translation>仅凭笨拙玩家的游戏录像超过它，自己从不上场。</translation>
    </message>
    <message>
        <source>Part of the checkpoint&apos;s data is missing.</source>
        <translation>检查点的部分数据缺失。</translation>
    </message>
    <message>
        <source>Passes over each rollout.</source>
        <translation>对每段采样轨迹的遍历次数。</translation>
    </message>
    <message>
        <source>Patience</source>
        <translation>耐心值</translation>
    </message>
    <message>
        <source>Picks those. It is apart from the seed, so that all runs are judged on the same.</source>
        <translation>用于挑选这些样本。它独立于种子，使所有运行都在相同的样本上评判。</translation>
    </message>
    <message>
        <source>Picture size</source>
        <translation>图片尺寸</translation>
    </message>
    <message>
        <source>Policy as ONNX</source>
        <translation>ONNX 格式的策略</translation>
    </message>
    <message>
        <source>Pool size</source>
        <translation>对手池大小</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>精度</translation>
    </message>
    <message>
        <source>Predict one column of your own CSV or TSV table from the others.</source>
        <translation>根据您自己的 CSV 或 TSV 表格中的其他列预测某一列。</translation>
    </message>
    <message>
        <source>Prioritized</source>
        <translation>优先回放</translation>
    </message>
    <message>
        <source>Priority exponent</source>
        <translation>优先级指数</translation>
    </message>
    <message>
        <source>Reading %1 was cancelled.</source>
        <translation>已取消读取 %1。</translation>
    </message>
    <message>
        <source>Reading offline data needs the HDF5 library, version 1.10 or later, and it is not installed. On Debian, run: sudo apt-get install libhdf5-dev</source>
        <translation>读取离线数据需要 1.10 或更高版本的 HDF5 库，但尚未安装。在 Debian 上请运行：sudo apt-get install libhdf5-dev</translation>
    </message>
    <message>
        <source>Recipe: %1</source>
        <translation>配方：%1</translation>
    </message>
    <message>
        <source>Record every</source>
        <translation>记录间隔</translation>
    </message>
    <message>
        <source>Recorded transitions and another run&apos;s are part of the saved state, so only a new run can change to or from them.</source>
        <translation>录制的转移和其他运行的转移属于已保存的状态，因此只有新的运行才能改用或弃用它们。</translation>
    </message>
    <message>
        <source>Records a profiler&apos;s trace of this many iterations; 0 turns this off. The log names the file.</source>
        <translation>为这么多次迭代生成性能分析跟踪记录；0 表示关闭。文件名见日志。</translation>
    </message>
    <message>
        <source>Repaired the checkpoint at step %1 of &apos;%2&apos;.</source>
        <translation>已修复“%2”第 %1 步的检查点。</translation>
    </message>
    <message>
        <source>Replay of</source>
        <translation>重放自</translation>
    </message>
    <message>
        <source>Replayed to step %1. Recorded digests that it reached on the way: %2.</source>
        <translation>已重放到第 %1 步。途中核对一致的已记录摘要：%2 个。</translation>
    </message>
    <message>
        <source>Restored the pruned checkpoint at step %1 of &apos;%2&apos;, and pinned it.</source>
        <translation>已还原并固定“%2”第 %1 步被清理的检查点。</translation>
    </message>
    <message>
        <source>Rollout length</source>
        <translation>采样长度</translation>
    </message>
    <message>
        <source>Round length</source>
        <translation>每轮长度</translation>
    </message>
    <message>
        <source>Row %1 is the header, and what is above it is skipped.</source>
        <translation>第 %1 行是表头，其上方的内容已跳过。</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行数</translation>
    </message>
    <message>
        <source>SGD&apos;s momentum</source>
        <translation>SGD 动量</translation>
    </message>
    <message>
        <source>Save every</source>
        <translation>保存间隔</translation>
    </message>
    <message>
        <source>Saves and keeps a checkpoint at each multiple of this many steps; 0 turns this off.</source>
        <translation>在此步数的每个整数倍处保存并保留一个检查点；0 表示关闭。</translation>
    </message>
    <message>
        <source>Scales a folder&apos;s pictures to a square of this side; 0 leaves them as they are.</source>
        <translation>将文件夹中的图片缩放为此边长的正方形；0 表示保持原样。</translation>
    </message>
    <message>
        <source>Scales rewards by the running deviation of the discounted return. Metrics show raw rewards.</source>
        <translation>按折扣回报的滑动标准差缩放奖励。指标显示的是原始奖励。</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>调度</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>脚本</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>种子</translation>
    </message>
    <message>
        <source>Select every</source>
        <translation>筛选间隔</translation>
    </message>
    <message>
        <source>Set data.path to a Minari data set, a D4RL file or run:REF. Only CartPole-v1 has a scripted player to record.</source>
        <translation>请将 data.path 设为 Minari 数据集、D4RL 文件或 run:REF。只有 CartPole-v1 有可供录制的预设玩家。</translation>
    </message>
    <message>
        <source>Set data.path to a table, a folder of pictures, or IDX files.</source>
        <translation>请将 data.path 设为表格、图片文件夹或 IDX 文件。</translation>
    </message>
    <message>
        <source>Settles a table whose numbers, such as 1,234, can be read either way.</source>
        <translation>当表格中的数字（如 1,234）有两种读法时，由此决定。</translation>
    </message>
    <message>
        <source>Shifts and scales observations by their running mean and deviation.</source>
        <translation>按滑动均值和标准差平移并缩放观测。</translation>
    </message>
    <message>
        <source>Software</source>
        <translation>软件</translation>
    </message>
    <message>
        <source>Spaces</source>
        <translation>空间</translation>
    </message>
    <message>
        <source>Split seed</source>
        <translation>划分种子</translation>
    </message>
    <message>
        <source>Start from</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>Starts fresh, at step 0: %1, and all other state.</source>
        <translation>从第 0 步重新开始：%1，以及其他所有状态。</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Steps between checkpoints; 0 turns this off. A stop and the end always save.</source>
        <translation>两个检查点之间的步数；0 表示关闭。停止和结束时总会保存。</translation>
    </message>
    <message>
        <source>Steps between evaluations; 0 turns them off. The end is evaluated too.</source>
        <translation>两次评估之间的步数；0 表示关闭评估。结束时也会评估。</translation>
    </message>
    <message>
        <source>Steps between the selections of halving and pbt; 0 is a tenth of all.</source>
        <translation>halving 和 pbt 两次筛选之间的步数；0 表示总步数的十分之一。</translation>
    </message>
    <message>
        <source>Steps of each environment in one iteration.</source>
        <translation>一次迭代中每个环境的步数。</translation>
    </message>
    <message>
        <source>Steps of each environment in one round.</source>
        <translation>一轮中每个环境的步数。</translation>
    </message>
    <message>
        <source>Steps that were cut off are left out, %1 in all, because the file does not say what they led to.</source>
        <translation>已略过被截断的步，共 %1 步，因为文件未说明它们的结果。</translation>
    </message>
    <message>
        <source>Steps to record</source>
        <translation>录制步数</translation>
    </message>
    <message>
        <source>Stored settings are not a flat JSON object.</source>
        <translation>存储的设置不是扁平的 JSON 对象。</translation>
    </message>
    <message>
        <source>Swing a pendulum up and hold it there, with a continuous torque.</source>
        <translation>用连续力矩把摆荡起并保持直立。</translation>
    </message>
    <message>
        <source>Swing a two-link arm above a line in as few steps as possible.</source>
        <translation>用尽量少的步数把双连杆摆臂荡到线以上。</translation>
    </message>
    <message>
        <source>Swing the pendulum up after a tenth of the steps that PPO needs.</source>
        <translation>只用 PPO 所需步数的十分之一就把摆荡起。</translation>
    </message>
    <message>
        <source>Tags and notes must be UTF-8 text.</source>
        <translation>标签和备注必须是 UTF-8 文本。</translation>
    </message>
    <message>
        <source>Target</source>
        <translation>目标值</translation>
    </message>
    <message>
        <source>Target column</source>
        <translation>目标列</translation>
    </message>
    <message>
        <source>Target entropy</source>
        <translation>目标熵</translation>
    </message>
    <message>
        <source>Target rate</source>
        <translation>目标网络更新率</translation>
    </message>
    <message>
        <source>Target update</source>
        <translation>目标网络更新间隔</translation>
    </message>
    <message>
        <source>Task</source>
        <translation>任务</translation>
    </message>
    <message>
        <source>Teach a drone to fly, then to swing a ball through rings. It gets better for a minute or two.</source>
        <translation>教无人机飞行，再把球荡过圆环。它会在一两分钟内不断进步。</translation>
    </message>
    <message>
        <source>Tell ten kinds of clothing apart in Fashion-MNIST, with a convolutional network.</source>
        <translation>用卷积网络区分 Fashion-MNIST 中的十种服饰。</translation>
    </message>
    <message>
        <source>Tensors of type %1 cannot be saved.</source>
        <translation>无法保存 %1 类型的张量。</translation>
    </message>
    <message>
        <source>Test examples</source>
        <translation>测试样本数</translation>
    </message>
    <message>
        <source>That replays from step %1 to %2, which took %3.</source>
        <translation>将从第 %1 步重放到第 %2 步，原先用时 %3。</translation>
    </message>
    <message>
        <source>That run&apos;s replay memory is not from %1. Set env.id to its environment.</source>
        <translation>该运行的回放池不是来自 %1。请将 env.id 设为它的环境。</translation>
    </message>
    <message>
        <source>The CPU has fused, and the slower reference libtorch; a GPU has graphs and the slower eager. auto goes on as the checkpoint did, or else takes the fastest. Another path gives slightly different numbers.</source>
        <translation>CPU 有 fused 和较慢的参考实现 libtorch；GPU 有 graphs 和较慢的 eager。auto 沿用检查点的路径，否则选最快的。路径不同，数值会略有差异。</translation>
    </message>
    <message>
        <source>The CUDA part %1 is from another version of Espalier.</source>
        <translation>CUDA 组件 %1 来自其他版本的 Espalier。</translation>
    </message>
    <message>
        <source>The CUDA part cannot be loaded: %1.</source>
        <translation>无法加载 CUDA 组件：%1。</translation>
    </message>
    <message>
        <source>The GPU&apos;s memory in use by all processes, in bytes.</source>
        <translation>所有进程占用的显存，单位为字节。</translation>
    </message>
    <message>
        <source>The GPU&apos;s temperature in °C.</source>
        <translation>GPU 的温度，单位为 °C。</translation>
    </message>
    <message>
        <source>The Huber loss of the predicted value against its target.</source>
        <translation>预测价值相对于其目标的 Huber 损失。</translation>
    </message>
    <message>
        <source>The Python client cannot be written to %1: %2.</source>
        <translation>无法将 Python 客户端写入 %1：%2。</translation>
    </message>
    <message>
        <source>The Python file that trains.</source>
        <translation>执行训练的 Python 文件。</translation>
    </message>
    <message>
        <source>The Python that runs it; by default the first python3 on the PATH.</source>
        <translation>执行脚本的 Python；默认为 PATH 中的第一个 python3。</translation>
    </message>
    <message>
        <source>The accuracy on the data&apos;s own test set.</source>
        <translation>在数据自带测试集上的准确率。</translation>
    </message>
    <message>
        <source>The bundle %1 is damaged or incomplete (%2), so nothing was imported. Copy or export it again.</source>
        <translation>运行包 %1 已损坏或不完整（%2），因此未导入任何内容。请重新复制或导出。</translation>
    </message>
    <message>
        <source>The bundle holds a checkpoint for the trainer &apos;%1&apos;, which has none.</source>
        <translation>运行包含有训练器“%1”的检查点，但该训练器没有检查点。</translation>
    </message>
    <message>
        <source>The bundle&apos;s checkpoint has the id of another in this workspace, so nothing was imported.</source>
        <translation>运行包中检查点的 ID 与此工作区中的另一个相同，因此未导入任何内容。</translation>
    </message>
    <message>
        <source>The catalog %1 cannot be used: %2.</source>
        <translation>无法使用索引库 %1：%2。</translation>
    </message>
    <message>
        <source>The catalog %1 is damaged (%2). It has been left as it is. Run &apos;espalier-cli recover&apos; to set it aside and rebuild it.</source>
        <translation>索引库 %1 已损坏（%2），现保持原样。请运行“espalier-cli recover”将其移开并重建。</translation>
    </message>
    <message>
        <source>The catalog is damaged: segment %1 descends from itself.</source>
        <translation>索引库已损坏：区段 %1 派生自它自身。</translation>
    </message>
    <message>
        <source>The catalog is damaged: segment %1 is missing.</source>
        <translation>索引库已损坏：缺少区段 %1。</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 has been pruned. Choose one that is kept.</source>
        <translation>第 %1 步的检查点已被清理。请选择仍保留的检查点。</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 is already here, in &apos;%2&apos;.</source>
        <translation>第 %1 步的检查点已存在于“%2”中。</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 is damaged, so only its digest counts.</source>
        <translation>第 %1 步的检查点已损坏，因此只使用其摘要。</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 is damaged: %2.</source>
        <translation>第 %1 步的检查点已损坏：%2。</translation>
    </message>
    <message>
        <source>The checkpoint holds &apos;%1&apos;, which this trainer does not know.</source>
        <translation>检查点含有此训练器不认识的“%1”。</translation>
    </message>
    <message>
        <source>The checkpoint lacks &apos;%1&apos;, which this trainer needs.</source>
        <translation>检查点缺少此训练器需要的“%1”。</translation>
    </message>
    <message>
        <source>The checkpoint lacks &apos;%1&apos;.</source>
        <translation>检查点缺少“%1”。</translation>
    </message>
    <message>
        <source>The checkpoint lacks the policy&apos;s &apos;%1&apos;.</source>
        <translation>检查点缺少策略的“%1”。</translation>
    </message>
    <message>
        <source>The checkpoint of &apos;%1&apos; at step %2 has been pruned.</source>
        <translation>“%1”第 %2 步的检查点已被清理。</translation>
    </message>
    <message>
        <source>The checkpoint&apos;s replay memory holds %1 transitions, but counts %2.</source>
        <translation>检查点的回放池含有 %1 条转移，但计数为 %2。</translation>
    </message>
    <message>
        <source>The checkpoints of &apos;%1&apos; that are always kept take %2, which exceeds its disk budget of %3. They are kept: unpin or release some, or raise checkpoint.max_bytes.</source>
        <translation>“%1”始终保留的检查点占用 %2，超出了 %3 的磁盘预算。它们仍会保留：请取消固定或释放一些，或提高 checkpoint.max_bytes。</translation>
    </message>
    <message>
        <source>The clipped surrogate loss. It stays near zero.</source>
        <translation>裁剪后的替代损失。它保持在零附近。</translation>
    </message>
    <message>
        <source>The column of a table that is to be predicted.</source>
        <translation>表格中要预测的列。</translation>
    </message>
    <message>
        <source>The critics&apos; mean squared error.</source>
        <translation>价值网络的均方误差。</translation>
    </message>
    <message>
        <source>The cross-entropy of the predicted distribution of returns against its target.</source>
        <translation>预测的回报分布相对于其目标的交叉熵。</translation>
    </message>
    <message>
        <source>The cross-entropy, or the squared error of the standardized target, with dropout on.</source>
        <translation>交叉熵，或标准化目标的平方误差（启用 dropout）。</translation>
    </message>
    <message>
        <source>The data has moved, and is the same as before.</source>
        <translation>数据的位置已改变，内容与之前相同。</translation>
    </message>
    <message>
        <source>The data in %1 changed while the run waited to begin. Resume it to go on with the data as it is now.</source>
        <translation>运行等待开始期间，%1 中的数据发生了更改。继续该运行即可使用当前的数据。</translation>
    </message>
    <message>
        <source>The data in %1 has other columns, categories, classes or gaps than before, or another target, so the checkpoint does not fit. Fork with only some of the weights.</source>
        <translation>%1 中数据的列、取值、类别、缺失情况或目标与之前不同，因此检查点不匹配。请只用部分权重分叉。</translation>
    </message>
    <message>
        <source>The disk is full, so %1 cannot be written.</source>
        <translation>磁盘已满，无法写入 %1。</translation>
    </message>
    <message>
        <source>The environment&apos;s process</source>
        <translation>环境的进程</translation>
    </message>
    <message>
        <source>The environment&apos;s process ended by itself.</source>
        <translation>环境的进程已自行结束。</translation>
    </message>
    <message>
        <source>The environment&apos;s spaces were %1 and are now %2, so the checkpoint does not fit.</source>
        <translation>环境的空间原为 %1，现为 %2，因此检查点不匹配。</translation>
    </message>
    <message>
        <source>The evenly spaced returns over which it predicts a distribution.</source>
        <translation>等间距的回报值，网络预测其上的分布。</translation>
    </message>
    <message>
        <source>The file has neither &apos;timeouts&apos; nor &apos;next_observations&apos;, so an episode that was cut off cannot be told from the next one.</source>
        <translation>文件中既没有“timeouts”也没有“next_observations”，因此无法区分被截断的回合与下一个回合。</translation>
    </message>
    <message>
        <source>The file of weights has no tensor &apos;%1&apos;.</source>
        <translation>权重文件中没有张量“%1”。</translation>
    </message>
    <message>
        <source>The first of those, discounted.</source>
        <translation>其中的第一个（折扣后）。</translation>
    </message>
    <message>
        <source>The folder %1 cannot be made: %2.</source>
        <translation>无法创建文件夹 %1：%2。</translation>
    </message>
    <message>
        <source>The folder %1 does not exist.</source>
        <translation>文件夹 %1 不存在。</translation>
    </message>
    <message>
        <source>The folder %1 is not here, so it runs in %2.</source>
        <translation>此处没有文件夹 %1，因此在 %2 中执行。</translation>
    </message>
    <message>
        <source>The folder %1 is not used.</source>
        <translation>未使用文件夹 %1。</translation>
    </message>
    <message>
        <source>The folder %1 is read-only.</source>
        <translation>文件夹 %1 是只读的。</translation>
    </message>
    <message>
        <source>The game to learn.</source>
        <translation>要学习的游戏。</translation>
    </message>
    <message>
        <source>The git commit was %1 and is now %2.</source>
        <translation>git 提交原为 %1，现为 %2。</translation>
    </message>
    <message>
        <source>The gradient&apos;s norm before clipping.</source>
        <translation>裁剪前的梯度范数。</translation>
    </message>
    <message>
        <source>The grid has %1 combinations, and the limit is %2. Use fewer choices, or the method random.</source>
        <translation>网格有 %1 种组合，上限为 %2。请减少候选值，或使用 random 方法。</translation>
    </message>
    <message>
        <source>The id of the checkpoint that init.from named.</source>
        <translation>init.from 所指检查点的 ID。</translation>
    </message>
    <message>
        <source>The id of the checkpoint that selfplay.opponent named.</source>
        <translation>selfplay.opponent 所指检查点的 ID。</translation>
    </message>
    <message>
        <source>The installed HDF5 library lacks %1, so offline data cannot be read.</source>
        <translation>已安装的 HDF5 库缺少 %1，因此无法读取离线数据。</translation>
    </message>
    <message>
        <source>The interpreter %1 is not here, so %2 is used.</source>
        <translation>此处没有解释器 %1，因此使用 %2。</translation>
    </message>
    <message>
        <source>The interpreter that runs a Gymnasium environment; if empty, the first python3 on the PATH.</source>
        <translation>执行 Gymnasium 环境的解释器；留空则使用 PATH 中的第一个 python3。</translation>
    </message>
    <message>
        <source>The kernel for %1 gives other numbers than the host.</source>
        <translation>%1 的核函数给出的数值与主机不同。</translation>
    </message>
    <message>
        <source>The last layer gives the state&apos;s value and each action&apos;s advantage apart.</source>
        <translation>最后一层分别给出状态价值和每个动作的优势。</translation>
    </message>
    <message>
        <source>The last of those, discounted.</source>
        <translation>其中的最后一个（折扣后）。</translation>
    </message>
    <message>
        <source>The learned weight of entropy against reward.</source>
        <translation>学习得到的熵相对于奖励的权重。</translation>
    </message>
    <message>
        <source>The learning network picks the next action, and the target network values it.</source>
        <translation>由学习中的网络选择下一个动作，由目标网络为其估值。</translation>
    </message>
    <message>
        <source>The learning rate that was used.</source>
        <translation>实际使用的学习率。</translation>
    </message>
    <message>
        <source>The longest time between checkpoints; 0 turns this off.</source>
        <translation>两个检查点之间的最长时间；0 表示关闭。</translation>
    </message>
    <message>
        <source>The loss on the data&apos;s own test set.</source>
        <translation>在数据自带测试集上的损失。</translation>
    </message>
    <message>
        <source>The mean return of the episodes in the data: the score to beat.</source>
        <translation>数据中各回合的平均回报：即要超越的得分。</translation>
    </message>
    <message>
        <source>The metric that scores a checkpoint.</source>
        <translation>为检查点评分的指标。</translation>
    </message>
    <message>
        <source>The metric that stop.at and stop.patience watch; if empty, checkpoint.best_metric.</source>
        <translation>stop.at 和 stop.patience 所观察的指标；留空则为 checkpoint.best_metric。</translation>
    </message>
    <message>
        <source>The model has no parameter &apos;%1&apos;.</source>
        <translation>模型没有参数“%1”。</translation>
    </message>
    <message>
        <source>The most disk space for this run&apos;s checkpoints; the least valuable go first. 0 turns this off.</source>
        <translation>此运行的检查点最多占用的磁盘空间；价值最低的先被清理。0 表示关闭。</translation>
    </message>
    <message>
        <source>The name &apos;%1&apos; is in use. Choose another, such as &apos;%2&apos;.</source>
        <translation>名称“%1”已被使用。请换一个，如“%2”。</translation>
    </message>
    <message>
        <source>The network&apos;s inputs for a table&apos;s row.</source>
        <translation>表格的一行对应的网络输入数。</translation>
    </message>
    <message>
        <source>The opponent is &apos;%1&apos; at step %2.</source>
        <translation>对手是“%1”的第 %2 步。</translation>
    </message>
    <message>
        <source>The pattern &apos;%1&apos; matches no weight that both have. There: %2. Here: %3.</source>
        <translation>模式“%1”不匹配双方共有的任何权重。那里有：%2。这里有：%3。</translation>
    </message>
    <message>
        <source>The pattern &apos;%1&apos; matches none of the weights: %2.</source>
        <translation>模式“%1”不匹配任何权重：%2。</translation>
    </message>
    <message>
        <source>The pictures in %1 have the shape %2, and those for training have %3. data.image_size scales all to one size.</source>
        <translation>%1 中图片的形状为 %2，而训练图片为 %3。data.image_size 可将它们缩放到同一尺寸。</translation>
    </message>
    <message>
        <source>The policy takes %1, and an ONNX file holds at most %2. Export it as safetensors.</source>
        <translation>策略占用 %1，而 ONNX 文件最多容纳 %2。请导出为 safetensors。</translation>
    </message>
    <message>
        <source>The policy that acts is this many rounds old. From 1 on, the CPU acts while the GPU is still learning.</source>
        <translation>用于行动的策略落后这么多轮。不小于 1 时，CPU 会在 GPU 仍在学习时行动。</translation>
    </message>
    <message>
        <source>The policy&apos;s action is non-finite, and so is what it led to.</source>
        <translation>策略的动作是非有限值，其结果也是如此。</translation>
    </message>
    <message>
        <source>The profiler cannot be started. %1</source>
        <translation>无法启动性能分析器。%1</translation>
    </message>
    <message>
        <source>The profiler wrote nothing.</source>
        <translation>性能分析器没有写出任何内容。</translation>
    </message>
    <message>
        <source>The range of %1 is inverted: min is %2, and max %3.</source>
        <translation>%1 的范围颠倒了：min 为 %2，max 为 %3。</translation>
    </message>
    <message>
        <source>The range of %1 is logarithmic, so its min must be above 0.</source>
        <translation>%1 的范围是对数的，因此其 min 必须大于 0。</translation>
    </message>
    <message>
        <source>The range of %1 must be like 0..1 or 1e-5..1e-2 log, not &apos;%2&apos;.</source>
        <translation>%1 的范围必须形如 0..1 或 1e-5..1e-2 log，而不是“%2”。</translation>
    </message>
    <message>
        <source>The rate before its schedule is applied.</source>
        <translation>应用调度之前的学习率。</translation>
    </message>
    <message>
        <source>The rate rises from zero over this many steps; 0 turns this off.</source>
        <translation>学习率在这么多步内从零升起；0 表示关闭。</translation>
    </message>
    <message>
        <source>The replay does not reach the state that was recorded at step %1, so it is not exact. espalier-cli verify tells what differs.</source>
        <translation>重放未能到达第 %1 步所记录的状态，因此不精确。espalier-cli verify 可指出差异所在。</translation>
    </message>
    <message>
        <source>The replay was cancelled.</source>
        <translation>已取消重放。</translation>
    </message>
    <message>
        <source>The result of each game against those two: 1 for a win, 0 for a draw and -1 for a loss.</source>
        <translation>与这两个对手每局的结果：胜为 1，平为 0，负为 -1。</translation>
    </message>
    <message>
        <source>The run &apos;%1&apos; has been deleted.</source>
        <translation>运行“%1”已被删除。</translation>
    </message>
    <message>
        <source>The run failed. %1</source>
        <translation>运行失败。%1</translation>
    </message>
    <message>
        <source>The run finishes at the first iteration boundary at or after this step. Schedules end here.</source>
        <translation>运行在此步或之后的第一个迭代边界处完成。调度在此结束。</translation>
    </message>
    <message>
        <source>The run that was replayed.</source>
        <translation>被重放的运行。</translation>
    </message>
    <message>
        <source>The run&apos;s data is no longer at %1. If it has moved, set data.path to its new place.</source>
        <translation>该运行的数据已不在 %1。如果已移动，请将 data.path 设为新位置。</translation>
    </message>
    <message>
        <source>The script</source>
        <translation>脚本</translation>
    </message>
    <message>
        <source>The script did not stop within %1, so it was killed. script.stop_seconds sets that limit.</source>
        <translation>脚本未在 %1内停止，已被强制终止。该时限由 script.stop_seconds 设置。</translation>
    </message>
    <message>
        <source>The script ended before its state could be saved.</source>
        <translation>脚本在其状态得以保存之前就结束了。</translation>
    </message>
    <message>
        <source>The script ended from within its loop at step %1. That checkpoint is of the state as it exited.</source>
        <translation>脚本于第 %1 步在循环内部结束。该检查点是它退出时的状态。</translation>
    </message>
    <message>
        <source>The script ended without a loop over run.steps().</source>
        <translation>脚本已结束，但没有遍历 run.steps()。</translation>
    </message>
    <message>
        <source>The script has no setting &apos;%1&apos; now, so it is dropped.</source>
        <translation>脚本现在没有设置“%1”，因此将其丢弃。</translation>
    </message>
    <message>
        <source>The script left its loop at step %1.</source>
        <translation>脚本在第 %1 步退出了循环。</translation>
    </message>
    <message>
        <source>The script logged more than %1 at once.</source>
        <translation>脚本一次记录的内容超过了 %1。</translation>
    </message>
    <message>
        <source>The script sent an array of the unknown type %1.</source>
        <translation>脚本发送了未知类型 %1 的数组。</translation>
    </message>
    <message>
        <source>The script&apos;s default does not fit a setting that every run has: %1</source>
        <translation>脚本的默认值不符合所有运行共有的一项设置：%1</translation>
    </message>
    <message>
        <source>The script&apos;s default for %1 is now %2, but the run keeps %3.</source>
        <translation>脚本中 %1 的默认值现为 %2，但该运行仍使用 %3。</translation>
    </message>
    <message>
        <source>The script&apos;s recorded source as a folder</source>
        <translation>记录的脚本源代码（文件夹）</translation>
    </message>
    <message>
        <source>The setting &apos;%1&apos; has no value.</source>
        <translation>设置“%1”没有值。</translation>
    </message>
    <message>
        <source>The share of actions that were taken at random.</source>
        <translation>随机选取的动作所占比例。</translation>
    </message>
    <message>
        <source>The share of each batch whose class it predicts, with dropout on.</source>
        <translation>每批中类别预测正确的比例（启用 dropout）。</translation>
    </message>
    <message>
        <source>The share of each hidden layer&apos;s units that an update leaves out.</source>
        <translation>每次更新时各隐藏层中被略去的单元比例。</translation>
    </message>
    <message>
        <source>The share of games won against a player that moves at random.</source>
        <translation>对随机落子玩家的胜率。</translation>
    </message>
    <message>
        <source>The share of random actions at step 0.</source>
        <translation>第 0 步时随机动作的比例。</translation>
    </message>
    <message>
        <source>The share of samples whose probability ratio was beyond the clip range.</source>
        <translation>概率比超出裁剪范围的样本比例。</translation>
    </message>
    <message>
        <source>The share of that player&apos;s actions that are random.</source>
        <translation>该玩家的动作中随机动作的比例。</translation>
    </message>
    <message>
        <source>The share of the examples that is held out, and evaluated on.</source>
        <translation>留出用于评估的样本比例。</translation>
    </message>
    <message>
        <source>The share of the last step that SGD carries on.</source>
        <translation>SGD 沿用上一步的比例。</translation>
    </message>
    <message>
        <source>The share of the time in which the GPU was computing, for any process, in percent.</source>
        <translation>GPU 为任意进程进行计算的时间占比，以百分比计。</translation>
    </message>
    <message>
        <source>The share of the validation examples whose class it predicts.</source>
        <translation>验证样本中类别预测正确的比例。</translation>
    </message>
    <message>
        <source>The share of the way that the target critics move in each update.</source>
        <translation>每次更新时目标价值网络移动的比例。</translation>
    </message>
    <message>
        <source>The share to which that falls.</source>
        <translation>该比例最终降到的值。</translation>
    </message>
    <message>
        <source>The share won against one that also takes a win, and blocks a loss, that is one move away.</source>
        <translation>对另一玩家的胜率，该玩家还会抓住一步之遥的胜机并挡住一步之遥的败局。</translation>
    </message>
    <message>
        <source>The snapshot leaves out a part of %1 that was never saved.</source>
        <translation>快照略去了 %1 中从未保存过的部分。</translation>
    </message>
    <message>
        <source>The speed of training over each window, with its evaluations and saves.</source>
        <translation>每个窗口内的训练速度，包括评估和保存的时间。</translation>
    </message>
    <message>
        <source>The state at step %1 was not finite, so it was not saved. Choose an earlier checkpoint.</source>
        <translation>第 %1 步的状态含非有限值，因此未保存。请选择更早的检查点。</translation>
    </message>
    <message>
        <source>The state is beyond a checkpoint&apos;s limits: %1 in all, and %2 to list its arrays.</source>
        <translation>状态超出了检查点的上限：总计 %1，数组列表 %2。</translation>
    </message>
    <message>
        <source>The state is non-finite already at step %1. Begin the range earlier.</source>
        <translation>状态在第 %1 步就已含非有限值。请让范围更早开始。</translation>
    </message>
    <message>
        <source>The step at which it gets there.</source>
        <translation>降到该值时的步数。</translation>
    </message>
    <message>
        <source>The steps of each training episode that ended.</source>
        <translation>每个已结束的训练回合的步数。</translation>
    </message>
    <message>
        <source>The sweep &apos;%1&apos; is already %2.</source>
        <translation>参数搜索“%1”的状态已是“%2”。</translation>
    </message>
    <message>
        <source>The sweep has no setting to vary. Give it some under [space].</source>
        <translation>参数搜索没有可变化的设置。请在 [space] 下给出。</translation>
    </message>
    <message>
        <source>The system gave no random bytes for an id.</source>
        <translation>系统未能提供用于生成 ID 的随机字节。</translation>
    </message>
    <message>
        <source>The task is classification, because &apos;%1&apos; holds only %2 different whole numbers. data.task can change that.</source>
        <translation>任务为分类，因为“%1”只含 %2 个不同的整数。可用 data.task 更改。</translation>
    </message>
    <message>
        <source>The task is classification, because &apos;%1&apos; holds text. It has %2 classes.</source>
        <translation>任务为分类，因为“%1”含有文本。共有 %2 个类别。</translation>
    </message>
    <message>
        <source>The task is regression, because &apos;%1&apos; holds fractions or many different numbers. data.task can change that.</source>
        <translation>任务为回归，因为“%1”含有小数或许多不同的数。可用 data.task 更改。</translation>
    </message>
    <message>
        <source>The task to learn: a built-in one, gymnasium:Name-v1, or gymnasium:module:Name-v1.</source>
        <translation>要学习的任务：内置任务、gymnasium:Name-v1 或 gymnasium:module:Name-v1。</translation>
    </message>
    <message>
        <source>The total reward of each evaluation episode, played with the most likely action.</source>
        <translation>每个评估回合的总奖励，回合中采用概率最大的动作。</translation>
    </message>
    <message>
        <source>The total reward of each training episode that ended.</source>
        <translation>每个已结束的训练回合的总奖励。</translation>
    </message>
    <message>
        <source>The trace begins with the first iteration at or after this step.</source>
        <translation>跟踪从此步或之后的第一次迭代开始。</translation>
    </message>
    <message>
        <source>The trace cannot be written to %1. %2</source>
        <translation>无法将跟踪记录写入 %1。%2</translation>
    </message>
    <message>
        <source>The trainer &apos;%1&apos; has no policy to export as ONNX. Export its weights as safetensors or pt.</source>
        <translation>训练器“%1”没有可导出为 ONNX 的策略。请将其权重导出为 safetensors 或 pt。</translation>
    </message>
    <message>
        <source>The trainer &apos;%1&apos; has no policy to watch.</source>
        <translation>训练器“%1”没有可观看的策略。</translation>
    </message>
    <message>
        <source>The trainer &apos;%1&apos; needs continuous actions, and those of %2 are discrete. Use dqn or ppo.</source>
        <translation>训练器“%1”需要连续动作，而 %2 的动作是离散的。请使用 dqn 或 ppo。</translation>
    </message>
    <message>
        <source>The trainer &apos;%1&apos; needs discrete actions, and those of %2 are continuous. Use sac, ppo or bc.</source>
        <translation>训练器“%1”需要离散动作，而 %2 的动作是连续的。请使用 sac、ppo 或 bc。</translation>
    </message>
    <message>
        <source>The trainer did not advance beyond step %1.</source>
        <translation>训练器在第 %1 步之后没有进展。</translation>
    </message>
    <message>
        <source>The trainer records &apos;%1&apos; without declaring it.</source>
        <translation>训练器记录了未声明的“%1”。</translation>
    </message>
    <message>
        <source>The trainer registers the state &apos;%1&apos; twice.</source>
        <translation>训练器重复注册了状态“%1”。</translation>
    </message>
    <message>
        <source>The training loss, on the validation examples.</source>
        <translation>在验证样本上计算的训练损失。</translation>
    </message>
    <message>
        <source>The transitions in the replay memory.</source>
        <translation>回放池中的转移条数。</translation>
    </message>
    <message>
        <source>The two paths end %1 in different states.</source>
        <translation>两条路径完成 %1 时的状态不同。</translation>
    </message>
    <message>
        <source>The value predicted for the replayed actions.</source>
        <translation>对回放动作预测的价值。</translation>
    </message>
    <message>
        <source>The value predicted for the replayed actions. If it grows past any possible return, learning has diverged.</source>
        <translation>对回放动作预测的价值。如果它超过任何可能的回报，说明学习已发散。</translation>
    </message>
    <message>
        <source>The versions and the source that a Gymnasium environment ran with.</source>
        <translation>Gymnasium 环境执行时所用的版本和源代码。</translation>
    </message>
    <message>
        <source>The weight of entropy, before it is learned.</source>
        <translation>熵在学习之前的权重。</translation>
    </message>
    <message>
        <source>The weight of the critic&apos;s loss.</source>
        <translation>价值网络损失的权重。</translation>
    </message>
    <message>
        <source>The weight of the policy&apos;s entropy; higher explores more.</source>
        <translation>策略熵的权重；越高探索越多。</translation>
    </message>
    <message>
        <source>The widths of each network&apos;s ReLU layers.</source>
        <translation>每个网络各 ReLU 层的宽度。</translation>
    </message>
    <message>
        <source>The widths of the ReLU layers.</source>
        <translation>各 ReLU 层的宽度。</translation>
    </message>
    <message>
        <source>The widths of the tanh layers. The actor and the critic each have their own.</source>
        <translation>各 tanh 层的宽度。策略网络和价值网络各有一套。</translation>
    </message>
    <message>
        <source>The workspace %1 cannot be created: %2.</source>
        <translation>无法创建工作区 %1：%2。</translation>
    </message>
    <message>
        <source>The workspace %1 cannot be read: permission is denied.</source>
        <translation>无法读取工作区 %1：权限不足。</translation>
    </message>
    <message>
        <source>The workspace %1 holds checkpoint data, but its catalog is missing or empty. Run &apos;espalier-cli recover&apos; to rebuild it; if you have a backup of %2, put that back first.</source>
        <translation>工作区 %1 含有检查点数据，但其索引库缺失或为空。请运行“espalier-cli recover”重建；如有 %2 的备份，请先将其放回。</translation>
    </message>
    <message>
        <source>The workspace %1 is a file, not a folder.</source>
        <translation>工作区 %1 是文件，而不是文件夹。</translation>
    </message>
    <message>
        <source>The workspace %1 is open in another program. Close that first.</source>
        <translation>工作区 %1 已在另一个程序中打开。请先关闭该程序。</translation>
    </message>
    <message>
        <source>The workspace %1 is read-only.</source>
        <translation>工作区 %1 是只读的。</translation>
    </message>
    <message>
        <source>The workspace %1 is read-only. Make it writable, or choose another with --workspace.</source>
        <translation>工作区 %1 是只读的。请使其可写，或用 --workspace 选择其他工作区。</translation>
    </message>
    <message>
        <source>The workspace %1 was written by a newer version of Espalier: it has format %2, and this version reads up to format %3. Update Espalier to open it.</source>
        <translation>工作区 %1 由较新版本的 Espalier 写入：其格式为 %2，而此版本最高可读取格式 %3。请更新 Espalier 后再打开。</translation>
    </message>
    <message>
        <source>There can be from 1 to %1 forks at once, and these are %2 values × %3 seeds.</source>
        <translation>一次可创建 1 到 %1 个分叉，而现在是 %2 个值 × %3 个种子。</translation>
    </message>
    <message>
        <source>There is no checkpoint %1.</source>
        <translation>没有检查点 %1。</translation>
    </message>
    <message>
        <source>There is no device &apos;%1&apos; here. %2Choose from auto, %3.</source>
        <translation>此处没有设备“%1”。%2可选：auto、%3。</translation>
    </message>
    <message>
        <source>There is no environment &apos;%1&apos;.</source>
        <translation>没有环境“%1”。</translation>
    </message>
    <message>
        <source>There is no export format &apos;%1&apos;.%2 Choose from %3.</source>
        <translation>没有导出格式“%1”。%2可选：%3。</translation>
    </message>
    <message>
        <source>There is no file %1.</source>
        <translation>没有文件 %1。</translation>
    </message>
    <message>
        <source>There is no folder %1.</source>
        <translation>没有文件夹 %1。</translation>
    </message>
    <message>
        <source>There is no interpreter &apos;%1&apos;. Set env.python to a Python that has Gymnasium.</source>
        <translation>没有解释器“%1”。请将 env.python 设为装有 Gymnasium 的 Python。</translation>
    </message>
    <message>
        <source>There is no recipe &apos;%1&apos;.%2 The built-in ones are %3.</source>
        <translation>没有配方“%1”。%2内置配方有：%3。</translation>
    </message>
    <message>
        <source>There is no run &apos;%1&apos; in %2.%3</source>
        <translation>%2 中没有运行“%1”。%3</translation>
    </message>
    <message>
        <source>There is no script &apos;%1&apos;. Set script.path to a Python file.</source>
        <translation>没有脚本“%1”。请将 script.path 设为一个 Python 文件。</translation>
    </message>
    <message>
        <source>There is no setting &apos;%1&apos;.%2</source>
        <translation>没有设置“%1”。%2</translation>
    </message>
    <message>
        <source>There is no sweep &apos;%1&apos;.</source>
        <translation>没有参数搜索“%1”。</translation>
    </message>
    <message>
        <source>There is no trainer &apos;%1&apos;.%2 This version has: %3.</source>
        <translation>没有训练器“%1”。%2此版本提供：%3。</translation>
    </message>
    <message>
        <source>There is no workspace in which to look for &apos;%1&apos;.</source>
        <translation>没有可在其中查找“%1”的工作区。</translation>
    </message>
    <message>
        <source>There is nothing between step %1 and step %2.</source>
        <translation>第 %1 步与第 %2 步之间没有内容。</translation>
    </message>
    <message>
        <source>There is nothing left to train: the checkpoint is at step %1, and steps is %2. Give it more steps.</source>
        <translation>已没有可训练的步数：检查点位于第 %1 步，而 steps 为 %2。请增加步数。</translation>
    </message>
    <message>
        <source>There is nothing to select: that takes 2 runs or more, and every_steps below the %1 steps of a run.</source>
        <translation>无法筛选：需要至少 2 个运行，且 every_steps 小于单个运行的 %1 步。</translation>
    </message>
    <message>
        <source>These columns are empty, and are ignored: %1.</source>
        <translation>以下列为空，已忽略：%1。</translation>
    </message>
    <message>
        <source>These runs never report &apos;%1&apos;. They report %2.</source>
        <translation>这些运行从不报告“%1”。它们报告的是 %2。</translation>
    </message>
    <message>
        <source>This build has no CUDA part (%1).</source>
        <translation>此构建不含 CUDA 组件（%1）。</translation>
    </message>
    <message>
        <source>This checkpoint holds no model to export.</source>
        <translation>此检查点不含可导出的模型。</translation>
    </message>
    <message>
        <source>This continuation is not exact: %1.</source>
        <translation>此次继续不精确：%1。</translation>
    </message>
    <message>
        <source>This machine has no NVIDIA driver.</source>
        <translation>本机没有 NVIDIA 驱动程序。</translation>
    </message>
    <message>
        <source>This may differ from the evaluation in training: %1.</source>
        <translation>结果可能与训练中的评估不同：%1。</translation>
    </message>
    <message>
        <source>This run was not made in this workspace. Its environment is run by this command:

    %1</source>
        <translation>此运行不是在本工作区中创建的。其环境由以下命令执行：

    %1</translation>
    </message>
    <message>
        <source>This sweep cannot vary %1. Set it under [set].</source>
        <translation>此参数搜索无法改变 %1。请在 [set] 下设置它。</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>Time: %1 s, of which %2</source>
        <translation>用时：%1 秒，其中%2</translation>
    </message>
    <message>
        <source>Trace iterations</source>
        <translation>跟踪迭代数</translation>
    </message>
    <message>
        <source>Training turned non-finite by step %1: %2 holds a NaN or an infinity. A lower learning rate often helps.</source>
        <translation>训练到第 %1 步时出现非有限值：%2 含有 NaN 或无穷大。降低学习率通常有帮助。</translation>
    </message>
    <message>
        <source>Transitions</source>
        <translation>转移数</translation>
    </message>
    <message>
        <source>Transitions in one gradient update, which is one step.</source>
        <translation>一次梯度更新（即一步）中的转移条数。</translation>
    </message>
    <message>
        <source>Transitions in one gradient update.</source>
        <translation>一次梯度更新中的转移条数。</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Under the new policy, %1 of the run&apos;s checkpoints (%2) go at the next save or prune.</source>
        <translation>按新的保留规则，该运行的 %1 个检查点（%2）将在下次保存或清理时删除。</translation>
    </message>
    <message>
        <source>Until this step it acts at random, and does not learn.</source>
        <translation>在此步之前随机行动，不进行学习。</translation>
    </message>
    <message>
        <source>Updates in a round</source>
        <translation>每轮更新次数</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>Validation share</source>
        <translation>验证集比例</translation>
    </message>
    <message>
        <source>Value weight</source>
        <translation>价值损失权重</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>Values are missing, %1 in all: %2.</source>
        <translation>存在缺失值，共 %1 个：%2。</translation>
    </message>
    <message>
        <source>Values that a restart went back over are left out: %1.</source>
        <translation>已略过因重启而被回退的值：%1 个。</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>环境变量</translation>
    </message>
    <message>
        <source>Wait for connect</source>
        <translation>等待连接</translation>
    </message>
    <message>
        <source>Wait on Stop</source>
        <translation>停止时等待</translation>
    </message>
    <message>
        <source>Warm-up</source>
        <translation>预热</translation>
    </message>
    <message>
        <source>Weight decay</source>
        <translation>权重衰减</translation>
    </message>
    <message>
        <source>Weights as safetensors</source>
        <translation>safetensors 格式的权重</translation>
    </message>
    <message>
        <source>Weights for torch.load</source>
        <translation>用于 torch.load 的权重</translation>
    </message>
    <message>
        <source>What a Gymnasium environment observes and takes.</source>
        <translation>Gymnasium 环境的观测和所接受的动作。</translation>
    </message>
    <message>
        <source>What came after step %1 is kept as the side branch &apos;%2&apos;.</source>
        <translation>第 %1 步之后的内容保留为旁支“%2”。</translation>
    </message>
    <message>
        <source>What came before step %1 is not in this workspace.</source>
        <translation>第 %1 步之前的内容不在此工作区中。</translation>
    </message>
    <message>
        <source>What differs at step %1: %2.</source>
        <translation>第 %1 步的差异：%2。</translation>
    </message>
    <message>
        <source>What the temperature steers towards; if none, -1 for each action.</source>
        <translation>温度调节所趋向的目标；若为 none，则每个动作取 -1。</translation>
    </message>
    <message>
        <source>What they are compared by; if empty, the recipe&apos;s checkpoint.best_metric.</source>
        <translation>比较各运行所依据的指标；留空则为配方的 checkpoint.best_metric。</translation>
    </message>
    <message>
        <source>What was trained from step %1 on cannot be replayed exactly: %2.</source>
        <translation>从第 %1 步起的训练无法精确重放：%2。</translation>
    </message>
    <message>
        <source>Where it runs, and finds your module; if empty, the recipe&apos;s folder or else the working one.</source>
        <translation>环境执行并查找您的模块的位置；留空则为配方所在文件夹，否则为工作文件夹。</translation>
    </message>
    <message>
        <source>Where it runs.</source>
        <translation>脚本执行的位置。</translation>
    </message>
    <message>
        <source>Whether the highest or the lowest score is best.</source>
        <translation>得分最高还是最低为最佳。</translation>
    </message>
    <message>
        <source>Whether the highest or the lowest value is best.</source>
        <translation>数值最高还是最低为最佳。</translation>
    </message>
    <message>
        <source>With bf16 the layers compute in 16 bits, which pays for wide ones on a GPU. Weights and checkpoints stay in 32 bits.</source>
        <translation>使用 bf16 时各层以 16 位计算，这对 GPU 上较宽的层有利。权重和检查点仍为 32 位。</translation>
    </message>
    <message>
        <source>With cpu, the environments and a copy of the policy stay there while a GPU learns.</source>
        <translation>设为 cpu 时，环境和策略的一个副本留在 CPU 上，由 GPU 进行学习。</translation>
    </message>
    <message>
        <source>Without data, how long a scripted player plays.</source>
        <translation>没有数据时，预设玩家玩多久。</translation>
    </message>
    <message>
        <source>Working folder</source>
        <translation>工作文件夹</translation>
    </message>
    <message>
        <source>Write a comparison like lr &lt; 1e-3, or put the words in double quotes.</source>
        <translation>请写成 lr &lt; 1e-3 这样的比较式，或给这些词加上双引号。</translation>
    </message>
    <message>
        <source>a block has two sizes</source>
        <translation>某个块有两种大小</translation>
    </message>
    <message>
        <source>a block is missing</source>
        <translation>缺少一个块</translation>
    </message>
    <message>
        <source>a block of %1 has the wrong size</source>
        <translation>%1 的某个块大小不对</translation>
    </message>
    <message>
        <source>a list of up to %1 whole numbers%2</source>
        <translation>最多含 %1 个整数的列表%2</translation>
    </message>
    <message>
        <source>a metric is malformed</source>
        <translation>某个指标格式错误</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>a number%1</source>
        <translation>数字%1</translation>
    </message>
    <message>
        <source>a picture is malformed</source>
        <translation>某张图片格式错误</translation>
    </message>
    <message>
        <source>a point is not on its line</source>
        <translation>某个点不在其训练线上</translation>
    </message>
    <message>
        <source>a record belongs to no segment</source>
        <translation>某条记录不属于任何区段</translation>
    </message>
    <message>
        <source>a record ends too early</source>
        <translation>某条记录过早结束</translation>
    </message>
    <message>
        <source>a record holds an impossible value</source>
        <translation>某条记录含有不可能的值</translation>
    </message>
    <message>
        <source>a whole number%1</source>
        <translation>整数%1</translation>
    </message>
    <message>
        <source>action</source>
        <translation>动作</translation>
    </message>
    <message>
        <source>an array has an unknown type or more than %1 dimensions</source>
        <translation>某个数组的类型未知或维数超过 %1</translation>
    </message>
    <message>
        <source>an array is larger than the limit of %1</source>
        <translation>某个数组超过了 %1 的上限</translation>
    </message>
    <message>
        <source>another chunk is in the place of %1</source>
        <translation>%1 的位置上是另一个数据块</translation>
    </message>
    <message>
        <source>auto classifies by text, and by a few whole numbers.</source>
        <translation>auto 在目标为文本或少数几个整数时进行分类。</translation>
    </message>
    <message>
        <source>c51.max_value must be above c51.min_value, which is %1.</source>
        <translation>c51.max_value 必须大于 c51.min_value（%1）。</translation>
    </message>
    <message>
        <source>compute.path is %1, which does not apply to these settings on %2. Choose from auto, %3.</source>
        <translation>compute.path 为 %1，不适用于 %2 上的这些设置。可选：auto、%3。</translation>
    </message>
    <message>
        <source>data.decimal is &apos;%1&apos;, and must be auto, point or comma.</source>
        <translation>data.decimal 为“%1”，但必须是 auto、point 或 comma。</translation>
    </message>
    <message>
        <source>data.image_size is %1, and must be from 0 to %2.</source>
        <translation>data.image_size 为 %1，但必须在 0 到 %2 之间。</translation>
    </message>
    <message>
        <source>data.path is empty. Set it to the file or folder that holds the data.</source>
        <translation>data.path 为空。请将其设为存放数据的文件或文件夹。</translation>
    </message>
    <message>
        <source>data.target is empty. Set it to the column of %1 to predict: %2.</source>
        <translation>data.target 为空。请将其设为 %1 中要预测的列：%2。</translation>
    </message>
    <message>
        <source>data.task is &apos;%1&apos;, and must be auto, classification or regression.</source>
        <translation>data.task 为“%1”，但必须是 auto、classification 或 regression。</translation>
    </message>
    <message>
        <source>different: replayed from step %1, the checkpoint at step %2 is the first with another digest.</source>
        <translation>不同：从第 %1 步重放，第 %2 步的检查点是第一个摘要不同的。</translation>
    </message>
    <message>
        <source>env.options must be like name=value other=&apos;two words&apos;, but has &apos;%1&apos;.</source>
        <translation>env.options 必须形如 name=value other=&apos;two words&apos;，但其中有“%1”。</translation>
    </message>
    <message>
        <source>env.spaces does not describe an environment: %1</source>
        <translation>env.spaces 不是对环境的有效描述：%1</translation>
    </message>
    <message>
        <source>environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>environment and inference</source>
        <translation>环境与推理</translation>
    </message>
    <message>
        <source>evaluation</source>
        <translation>评估</translation>
    </message>
    <message>
        <source>exact resume</source>
        <translation>精确继续</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>已失败</translation>
    </message>
    <message>
        <source>finished</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>forked at step %1</source>
        <translation>于第 %1 步分叉</translation>
    </message>
    <message>
        <source>identical: the replay reached each recorded digest, %1 in all.</source>
        <translation>相同：重放与每个已记录的摘要一致，共 %1 个。</translation>
    </message>
    <message>
        <source>ignored</source>
        <translation>忽略</translation>
    </message>
    <message>
        <source>in %1 classes</source>
        <translation>分为 %1 个类别</translation>
    </message>
    <message>
        <source>in %1, %2</source>
        <translation>在 %1 中，%2</translation>
    </message>
    <message>
        <source>inference</source>
        <translation>推理</translation>
    </message>
    <message>
        <source>init.load needs init.from: a safetensors file or a checkpoint.</source>
        <translation>init.load 需要 init.from：一个 safetensors 文件或检查点。</translation>
    </message>
    <message>
        <source>input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>interrupted</source>
        <translation>已中断</translation>
    </message>
    <message>
        <source>it has more than the limit of %1 segments</source>
        <translation>它超过了 %1 个区段的上限</translation>
    </message>
    <message>
        <source>it is not text in UTF-8, UTF-16 or Windows-1252</source>
        <translation>它不是 UTF-8、UTF-16 或 Windows-1252 文本</translation>
    </message>
    <message>
        <source>it lists a checkpoint that is not on its line</source>
        <translation>它列出了不在其训练线上的检查点</translation>
    </message>
    <message>
        <source>its arrays are out of order</source>
        <translation>其数组顺序错乱</translation>
    </message>
    <message>
        <source>its checkpoint is not at the end of its line</source>
        <translation>其检查点不在训练线的末端</translation>
    </message>
    <message>
        <source>its chunks are out of order</source>
        <translation>其数据块顺序错乱</translation>
    </message>
    <message>
        <source>its data does not have its checkpoint&apos;s digest</source>
        <translation>其数据与检查点的摘要不符</translation>
    </message>
    <message>
        <source>its digest is not the one in the catalog</source>
        <translation>其摘要与索引库中的不符</translation>
    </message>
    <message>
        <source>its manifest has the unknown version %1</source>
        <translation>其清单的版本 %1 未知</translation>
    </message>
    <message>
        <source>its segments do not form a line</source>
        <translation>其区段不能连成一条训练线</translation>
    </message>
    <message>
        <source>kernels against the host</source>
        <translation>核函数对比主机</translation>
    </message>
    <message>
        <source>left out, for want of free memory</source>
        <translation>因可用内存不足而略过</translation>
    </message>
    <message>
        <source>metrics</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>none or a number%1</source>
        <translation> none 或数字%1</translation>
    </message>
    <message>
        <source>none, true, false, a number, a list of whole numbers or text</source>
        <translation> none、true、false、数字、整数列表或文本</translation>
    </message>
    <message>
        <source>not installed</source>
        <translation>未安装</translation>
    </message>
    <message>
        <source>numbers</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>observation</source>
        <translation>观测</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>以下之一：%1</translation>
    </message>
    <message>
        <source>one of %1 states</source>
        <translation>%1 个状态之一</translation>
    </message>
    <message>
        <source>or every</source>
        <translation>或每隔</translation>
    </message>
    <message>
        <source>other %1</source>
        <translation>%1 已更换</translation>
    </message>
    <message>
        <source>parameters: %1; whole state: %2</source>
        <translation>参数：%1；完整状态：%2</translation>
    </message>
    <message>
        <source>pictures of %1 × %2 × %3</source>
        <translation>%1 × %2 × %3 的图片</translation>
    </message>
    <message>
        <source>ppo.minibatches is %1, but a rollout has only %2 steps (env.count × ppo.rollout_steps), and each minibatch needs at least 2.</source>
        <translation>ppo.minibatches 为 %1，但一段采样轨迹只有 %2 步（env.count × ppo.rollout_steps），而每个小批至少需要 2 步。</translation>
    </message>
    <message>
        <source>queued</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>random numbers</source>
        <translation>随机数</translation>
    </message>
    <message>
        <source>replay.capacity must hold a round, which has %1 steps (env.count × train.every_steps).</source>
        <translation>replay.capacity 必须能容纳一轮，即 %1 步（env.count × train.every_steps）。</translation>
    </message>
    <message>
        <source>resumed at step %1</source>
        <translation>于第 %1 步继续</translation>
    </message>
    <message>
        <source>running</source>
        <translation>训练中</translation>
    </message>
    <message>
        <source>saved step %1</source>
        <translation>已保存第 %1 步</translation>
    </message>
    <message>
        <source>saved step %1, since damaged</source>
        <translation>已保存第 %1 步，后来损坏</translation>
    </message>
    <message>
        <source>saved step %1, since pruned</source>
        <translation>已保存第 %1 步，后被清理</translation>
    </message>
    <message>
        <source>saving</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>script.env must be like NAME=value OTHER=&apos;two words&apos;, but has &apos;%1&apos;.</source>
        <translation>script.env 必须形如 NAME=value OTHER=&apos;two words&apos;，但其中有“%1”。</translation>
    </message>
    <message>
        <source>shuffling</source>
        <translation>打乱顺序</translation>
    </message>
    <message>
        <source>something follows its end</source>
        <translation>其末尾之后还有内容</translation>
    </message>
    <message>
        <source>speed, %1 environments</source>
        <translation>速度，%1 个环境</translation>
    </message>
    <message>
        <source>started at step %1</source>
        <translation>于第 %1 步开始</translation>
    </message>
    <message>
        <source>step %1 was not finite, and was not saved</source>
        <translation>第 %1 步含非有限值，未保存</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>target</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>the catalog does not know chunk %1</source>
        <translation>索引库中没有数据块 %1</translation>
    </message>
    <message>
        <source>the chunk at byte %1 does not match its hash</source>
        <translation>第 %1 字节处的数据块与其哈希值不符</translation>
    </message>
    <message>
        <source>the chunk at byte %1 has a broken header</source>
        <translation>第 %1 字节处的数据块头部已损坏</translation>
    </message>
    <message>
        <source>the chunk at byte %1 is beyond the limit of %2</source>
        <translation>第 %1 字节处的数据块超过了 %2 的上限</translation>
    </message>
    <message>
        <source>the chunk at byte %1 is cut short</source>
        <translation>第 %1 字节处的数据块不完整</translation>
    </message>
    <message>
        <source>the data in %1 has changed since the checkpoint</source>
        <translation>%1 中的数据在该检查点之后已更改</translation>
    </message>
    <message>
        <source>the environment did not repeat its episodes from their seeds and actions, so they start again</source>
        <translation>环境未能根据种子和动作重现其回合，因此这些回合重新开始</translation>
    </message>
    <message>
        <source>the environment ran with %1 and now runs with %2</source>
        <translation>环境原先使用 %1，现在使用 %2</translation>
    </message>
    <message>
        <source>the gradient of %1</source>
        <translation>%1 的梯度</translation>
    </message>
    <message>
        <source>the record of the script&apos;s source has a path that leads elsewhere</source>
        <translation>脚本源代码的记录中含有指向别处的路径</translation>
    </message>
    <message>
        <source>the record of the script&apos;s source is malformed: %1</source>
        <translation>脚本源代码的记录格式错误：%1</translation>
    </message>
    <message>
        <source>training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation> true 或 false</translation>
    </message>
    <message>
        <source>under a second</source>
        <translation>不到 1 秒</translation>
    </message>
    <message>
        <source>update</source>
        <translation>更新</translation>
    </message>
    <message>
        <source>with a number to predict</source>
        <translation>预测一个数值</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is saved and stopped. %2</source>
        <translation>“%1”已保存并停止。%2</translation>
    </message>
    <message>
        <source>The background process ended before it took the work. %1 may say why.</source>
        <translation>后台进程在接手之前就结束了。原因可能记录在 %1 中。</translation>
    </message>
    <message>
        <source>1,000</source>
        <translation>1,000</translation>
    </message>
    <message>
        <source>%1 The job keeps its results, and tries again.</source>
        <translation>%1 作业会保留其结果并重试。</translation>
    </message>
    <message>
        <source>%1 has not answered in %2.</source>
        <translation>%1 在 %2 内没有响应。</translation>
    </message>
    <message>
        <source>%1 is damaged: %2.</source>
        <translation>%1 已损坏：%2。</translation>
    </message>
    <message>
        <source>%1 is from another version of Espalier. Use the same one here and on the nodes.</source>
        <translation>%1 来自另一个版本的 Espalier。请在本机和节点上使用同一版本。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has been continued on both sides. This side&apos;s line is the branch &apos;%2&apos; there.</source>
        <translation>“%1”在两边都被继续训练过。这边的训练线在那边是分支“%2”。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is Slurm&apos;s job %2.</source>
        <translation>“%1”是 Slurm 作业 %2。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is not another workspace than %2. Name the folder to copy to.</source>
        <translation>“%1”不是 %2 之外的工作区。请指定要复制到的文件夹。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is still training, so its copy ends at step %2.</source>
        <translation>“%1”仍在训练，因此其副本止于第 %2 步。</translation>
    </message>
    <message>
        <source>&apos;%1&apos;: %2 It was not copied.</source>
        <translation>“%1”：%2 它未被复制。</translation>
    </message>
    <message>
        <source>A folder that this machine and the nodes see under the same path.</source>
        <translation>本机和节点能以相同路径访问的文件夹。</translation>
    </message>
    <message>
        <source>A job needs a shared folder, which this machine and the nodes both see. Name one (--shared).</source>
        <translation>作业需要一个本机和节点都能访问的共享文件夹。请指定一个（--shared）。</translation>
    </message>
    <message>
        <source>Another run is called &apos;%1&apos; there, so this one is &apos;%2&apos;.</source>
        <translation>那边已有名为“%1”的运行，因此这个运行名为“%2”。</translation>
    </message>
    <message>
        <source>Any others, such as --mem=8G --account=lab.</source>
        <translation>其他任意选项，例如 --mem=8G --account=lab。</translation>
    </message>
    <message>
        <source>Ask for more with sbatch&apos;s option --mem.</source>
        <translation>请用 sbatch 的选项 --mem 申请更多内存。</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPU 数</translation>
    </message>
    <message>
        <source>If empty, the cluster&apos;s default.</source>
        <translation>留空则使用集群的默认值。</translation>
    </message>
    <message>
        <source>It has written no log. Do the nodes see %1?</source>
        <translation>它没有写入日志。节点能访问 %1 吗？</translation>
    </message>
    <message>
        <source>It is saved, and goes back into the queue.</source>
        <translation>已保存，并重新排队。</translation>
    </message>
    <message>
        <source>It waits in Slurm&apos;s queue: %1.</source>
        <translation>它在 Slurm 队列中等待：%1。</translation>
    </message>
    <message>
        <source>It was killed by signal %1.</source>
        <translation>它被信号 %1 终止。</translation>
    </message>
    <message>
        <source>Its exit status was %1.</source>
        <translation>其退出状态为 %1。</translation>
    </message>
    <message>
        <source>Job %1 has ended as %2.</source>
        <translation>作业 %1 以 %2 状态结束。</translation>
    </message>
    <message>
        <source>Job %1 has ended without a word, and Slurm no longer knows how.</source>
        <translation>作业 %1 结束时没有留下消息，Slurm 也已不知其原因。</translation>
    </message>
    <message>
        <source>Job %1 was cancelled in Slurm.</source>
        <translation>作业 %1 已在 Slurm 中被取消。</translation>
    </message>
    <message>
        <source>Job %1 was given up. Its folder was %2.</source>
        <translation>已放弃作业 %1。其文件夹为 %2。</translation>
    </message>
    <message>
        <source>New runs: %1. Runs moved forward: %2. Sweeps: %3. Metric points: %4. Checkpoints: %5, with %6 of new data.</source>
        <translation>新运行：%1。已推进的运行：%2。参数搜索：%3。指标点：%4。检查点：%5，含 %6 新数据。</translation>
    </message>
    <message>
        <source>Nothing to copy.</source>
        <translation>没有需要复制的内容。</translation>
    </message>
    <message>
        <source>Of one turn, as minutes, H:MM:SS or D-H. Then the job saves, and queues again.</source>
        <translation>每一轮的时限，格式为分钟数、H:MM:SS 或 D-H。到时作业会保存并重新排队。</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>分区</translation>
    </message>
    <message>
        <source>Program</source>
        <translation>程序</translation>
    </message>
    <message>
        <source>Runs left out because they were deleted there: %1. --undelete brings them back.</source>
        <translation>因在那边已被删除而跳过的运行：%1。--undelete 可将其恢复。</translation>
    </message>
    <message>
        <source>Shared folder</source>
        <translation>共享文件夹</translation>
    </message>
    <message>
        <source>Slurm cannot be reached: %1</source>
        <translation>无法连接 Slurm：%1</translation>
    </message>
    <message>
        <source>Slurm cannot use a folder with a backslash or a line break in its path.</source>
        <translation>Slurm 无法使用路径中含反斜杠或换行符的文件夹。</translation>
    </message>
    <message>
        <source>Slurm does not let the job requeue itself, so resume the run by hand: %1</source>
        <translation>Slurm 不允许作业自行重新排队，请手动继续该运行：%1</translation>
    </message>
    <message>
        <source>Slurm has refused the job:
%1</source>
        <translation>Slurm 拒绝了该作业：
%1</translation>
    </message>
    <message>
        <source>Slurm&apos;s %1 is not on the PATH. Use Espalier on a machine that can submit jobs.</source>
        <translation>PATH 中没有 Slurm 的 %1。请在能提交作业的机器上使用 Espalier。</translation>
    </message>
    <message>
        <source>The checkpoint %1 has another digest in %2.</source>
        <translation>检查点 %1 在 %2 中的摘要不同。</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 cannot be fetched: %2.</source>
        <translation>无法取回第 %1 步的检查点：%2。</translation>
    </message>
    <message>
        <source>The checkpoint of &apos;%1&apos; at step %2 has not been copied to this workspace. Sync it without --results-only, or name a step, as in %1@STEP.</source>
        <translation>“%1”第 %2 步的检查点尚未复制到此工作区。请不带 --results-only 进行同步，或指定步数，如 %1@STEP。</translation>
    </message>
    <message>
        <source>The end of %1:
%2</source>
        <translation>%1 的末尾：
%2</translation>
    </message>
    <message>
        <source>The job&apos;s folder %1 cannot be made: %2.</source>
        <translation>无法创建作业文件夹 %1：%2。</translation>
    </message>
    <message>
        <source>The job&apos;s folder %1 cannot be reached.</source>
        <translation>无法访问作业文件夹 %1。</translation>
    </message>
    <message>
        <source>The name &apos;%1&apos; is in use there, so this sweep is &apos;%2&apos;.</source>
        <translation>名称“%1”在那边已被占用，因此此参数搜索名为“%2”。</translation>
    </message>
    <message>
        <source>The sweep &apos;%1&apos; has been continued on both sides. It stays as it is there, and this side&apos;s runs stand beside it.</source>
        <translation>参数搜索“%1”在两边都被继续过。它在那边保持不变，这边的运行与其并列。</translation>
    </message>
    <message>
        <source>The sync was stopped. What it has copied stays, and another one goes on from there.</source>
        <translation>同步已停止。已复制的内容会保留，下次同步将从此处继续。</translation>
    </message>
    <message>
        <source>The time limit came before the first step. Give the job more time.</source>
        <translation>还未完成第一步就已到时限。请给作业更多时间。</translation>
    </message>
    <message>
        <source>The time limit must be minutes, M:SS, H:MM:SS, D-H or D-H:MM, not &apos;%1&apos;.</source>
        <translation>时限必须是分钟数、M:SS、H:MM:SS、D-H 或 D-H:MM，而不是“%1”。</translation>
    </message>
    <message>
        <source>There is no folder %1. Make it, where the nodes see it too.</source>
        <translation>文件夹 %1 不存在。请在节点也能访问的位置创建它。</translation>
    </message>
    <message>
        <source>There is no workspace in %1, so there is nothing to copy.</source>
        <translation>%1 中没有工作区，因此没有可复制的内容。</translation>
    </message>
    <message>
        <source>This command is for Slurm to run. To submit a run, give it --device slurm.</source>
        <translation>此命令供 Slurm 执行。要提交运行，请指定 --device slurm。</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>时限</translation>
    </message>
    <message>
        <source>Training &apos;%1&apos; on %2 from step %3.</source>
        <translation>正在 %2 上从第 %3 步训练“%1”。</translation>
    </message>
    <message>
        <source>With 0, the run trains on the CPU.</source>
        <translation>为 0 时在 CPU 上训练。</translation>
    </message>
    <message>
        <source>a part of it is missing from %1</source>
        <translation>%1 中缺少它的一部分</translation>
    </message>
    <message>
        <source>it is not a job&apos;s file</source>
        <translation>它不是作业文件</translation>
    </message>
    <message>
        <source>sbatch options</source>
        <translation>sbatch 选项</translation>
    </message>
    <message>
        <source>sbatch&apos;s option %1 cannot be used: a run is one job on this cluster, which can be requeued and writes to its own folder.</source>
        <translation>不能使用 sbatch 的选项 %1：一个运行是此集群上的一个作业，它可重新排队，并写入自己的文件夹。</translation>
    </message>
    <message>
        <source>sbatch&apos;s options must be like --mem=8G --account=lab, not &apos;%1&apos;.</source>
        <translation>sbatch 的选项应形如 --mem=8G --account=lab，而不是“%1”。</translation>
    </message>
    <message>
        <source>a checkpoint has no run</source>
        <translation>某个检查点没有所属的运行</translation>
    </message>
    <message>
        <source>a pack&apos;s size in use is wrong</source>
        <translation>某个数据包的已用大小有误</translation>
    </message>
    <message>
        <source>a run has lost its segment</source>
        <translation>某个运行丢失了其片段</translation>
    </message>
    <message>
        <source>The nodes&apos; path of espalier-cli, if it is not the same as here.</source>
        <translation>espalier-cli 在节点上的路径（若与本机不同）。</translation>
    </message>
    <message>
        <source>%1 is too old: it has compute capability %2.%3, and CUDA 13 needs 7.5 or later.</source>
        <translation>%1 太旧：其计算能力为 %2.%3，而 CUDA 13 需要 7.5 或更高。</translation>
    </message>
    <message>
        <source>%1 steps/s with %2</source>
        <translation>%2 为 %1 步/秒</translation>
    </message>
    <message>
        <source>A copy on a second stream does not wait for the work before it.</source>
        <translation>第二个流上的复制没有等待它之前的工作。</translation>
    </message>
    <message>
        <source>Balance 4,096 poles at once, which is enough work to fill a GPU.</source>
        <translation>同时平衡 4096 根杆，工作量足以占满一块 GPU。</translation>
    </message>
    <message>
        <source>In %1, %2 differs by more than rounding from LibTorch&apos;s on the CPU.</source>
        <translation>在 %1 中，%2 与 CPU 上 LibTorch 的结果之差超出了舍入误差。</translation>
    </message>
    <message>
        <source>It trains on the CPU, because the built-in trainers cannot use %1. %2</source>
        <translation>改在 CPU 上训练，因为内置训练器无法使用 %1。%2</translation>
    </message>
    <message>
        <source>Its kernels take at most %1 hidden layers.</source>
        <translation>它的内核最多支持 %1 个隐藏层。</translation>
    </message>
    <message>
        <source>Its kernels take at most %1 updates in an iteration, and %2 samples over all epochs.</source>
        <translation>它的内核每次迭代最多支持 %1 次更新，所有轮次合计最多 %2 个样本。</translation>
    </message>
    <message>
        <source>The CPU has fused, and the slower reference libtorch; a GPU has fused, and the slower graphs and eager. auto goes on as the checkpoint did, or else takes the fastest. Another path gives slightly different numbers.</source>
        <translation>CPU 有 fused 和较慢的参考实现 libtorch；GPU 有 fused 和较慢的 graphs 与 eager。auto 沿用检查点的路径，否则选最快的。路径不同，数值会略有差异。</translation>
    </message>
    <message>
        <source>The NVIDIA driver is too old: it supports CUDA %1, and CUDA 13 needs driver 580 or later.</source>
        <translation>NVIDIA 驱动太旧：它支持 CUDA %1，而 CUDA 13 需要 580 或更新的驱动。</translation>
    </message>
    <message>
        <source>The built-in trainers cannot use %1. %2</source>
        <translation>内置训练器无法使用 %1。%2</translation>
    </message>
    <message>
        <source>The network needs %1 of shared memory, and a block on this GPU has %2. A narrower model.hidden would fit.</source>
        <translation>网络需要 %1 共享内存，而这块 GPU 的一个线程块只有 %2。更窄的 model.hidden 可以放下。</translation>
    </message>
    <message>
        <source>There can be from 1 to %1 runs at once, and these are %2.</source>
        <translation>一次可以启动 1 到 %1 个运行，而这里是 %2 个。</translation>
    </message>
    <message>
        <source>Two equal runs of %1 end in different states.</source>
        <translation>%1 的两个相同运行以不同的状态结束。</translation>
    </message>
    <message>
        <source>compute.path is %1, which %2 cannot take. %3</source>
        <translation>compute.path 为 %1，而 %2 无法使用它。%3</translation>
    </message>
    <message>
        <source>left out, because it would take too long</source>
        <translation>已略过，因为耗时太长</translation>
    </message>
    <message>
        <source>priorities</source>
        <translation>优先级</translation>
    </message>
    <message>
        <source>It takes the slower path &apos;%1&apos;, because %2 cannot take &apos;%3&apos;: %4</source>
        <translation>改用较慢的路径“%1”，因为 %2 无法使用“%3”：%4</translation>
    </message>
    <message>
        <source>It takes the slower path &apos;%1&apos;, because &apos;%2&apos; failed its test on %3: %4</source>
        <translation>改用较慢的路径“%1”，因为“%2”在 %3 上未通过测试：%4</translation>
    </message>
    <message>
        <source>%1
Of the %2 forks, the first %3 are submitted, and go on.</source>
        <translation>%1
%2 个分叉中的前 %3 个已提交，并将继续运行。</translation>
    </message>
    <message>
        <source>%1 needs too many tries to match &apos;%2&apos;. Use a simpler regular expression.</source>
        <translation>%1 匹配“%2”所需的尝试次数过多。请使用更简单的正则表达式。</translation>
    </message>
    <message>
        <source>A process cannot be started: %1.</source>
        <translation>无法启动进程：%1。</translation>
    </message>
    <message>
        <source>No thread could be started for it. %1</source>
        <translation>无法为其启动线程。%1</translation>
    </message>
    <message>
        <source>The end of &apos;%1&apos; could not be reported. %2</source>
        <translation>无法报告“%1”的结束。%2</translation>
    </message>
    <message>
        <source>The interpreter %1 cannot be run: %2. Set %3 to a Python 3.9 or later.</source>
        <translation>无法执行解释器 %1：%2。请将 %3 设为 Python 3.9 或更高版本。</translation>
    </message>
    <message>
        <source>The program %1 cannot be run: %2.</source>
        <translation>无法执行程序 %1：%2。</translation>
    </message>
    <message>
        <source>The run that trained step %1 has been deleted, so no run would list the pin. Fork there instead.</source>
        <translation>训练第 %1 步的运行已被删除，因此没有运行会列出该固定的检查点。请改为在该处分叉。</translation>
    </message>
    <message>
        <source>The working folder %1 does not exist. Set %2.</source>
        <translation>工作文件夹 %1 不存在。请设置 %2。</translation>
    </message>
    <message>
        <source>%1 differs after the resume, through something that Python cannot see, such as a library&apos;s own state, a thread, or a generator without a seed</source>
        <translation>继续后 %1 不同，原因是 Python 看不到的状态，例如某个库自己的状态、线程或没有种子的生成器</translation>
    </message>
    <message>
        <source>%1 is %2 at step %3, but was %4 when that step was first trained</source>
        <translation>%1 在第 %3 步为 %2，但首次训练该步时为 %4</translation>
    </message>
    <message>
        <source>A resume is not exact.</source>
        <translation>继续训练不精确。</translation>
    </message>
    <message>
        <source>Cause: %1.</source>
        <translation>原因：%1。</translation>
    </message>
    <message>
        <source>Only a script needs this test. The built-in trainers always resume exactly.</source>
        <translation>只有脚本需要此测试。内置训练器总是精确地继续。</translation>
    </message>
    <message>
        <source>The checkpoint&apos;s description of its weights is malformed: %1</source>
        <translation>检查点中对权重的描述格式有误：%1</translation>
    </message>
    <message>
        <source>The resume at step %1 is exact: at step %2 it has the straight run&apos;s bits.</source>
        <translation>在第 %1 步的继续是精确的：到第 %2 步时与不间断的运行逐位相同。</translation>
    </message>
    <message>
        <source>The resume failed. %1</source>
        <translation>继续失败。%1</translation>
    </message>
    <message>
        <source>The script failed. %1</source>
        <translation>脚本失败。%1</translation>
    </message>
    <message>
        <source>The script left its loop at step %1, before there was anything to resume.</source>
        <translation>脚本在第 %1 步就离开了循环，还没有可继续的内容。</translation>
    </message>
    <message>
        <source>The script&apos;s memory could not be read while its state was saved.</source>
        <translation>保存脚本状态时无法读取其内存。</translation>
    </message>
    <message>
        <source>The test needs two iterations before the run&apos;s last one, and an iteration takes %1 steps. Give it more steps.</source>
        <translation>测试需要在运行的最后一次迭代之前有两次迭代，而一次迭代为 %1 步。请增加步数。</translation>
    </message>
    <message>
        <source>The test was cancelled.</source>
        <translation>已取消测试。</translation>
    </message>
    <message>
        <source>The weight &apos;%1&apos; has the type %2, which this format cannot hold.</source>
        <translation>权重“%1”的类型为 %2，此格式无法容纳。</translation>
    </message>
    <message>
        <source>The replay does not reach the state that was recorded at step %1, so it is not exact: %2.</source>
        <translation>重放未达到第 %1 步记录的状态，因此不精确：%2。</translation>
    </message>
    <message>
        <source>%1 and %2 both hold &apos;%3&apos;.</source>
        <translation>%1 和 %2 都含有“%3”。</translation>
    </message>
    <message>
        <source>%1 and %2 look like the training and the test set, and not like classes. Give each of them a folder of pictures for each class.</source>
        <translation>%1 和 %2 看起来是训练集和测试集，而不是类别。请在两者中为每个类别各建一个图片文件夹。</translation>
    </message>
    <message>
        <source>%1 cannot be read as a table: %2. If it is one, set data.encoding to its encoding.</source>
        <translation>%1 无法作为表格读取：%2。如果它确是表格，请将 data.encoding 设为它的编码。</translation>
    </message>
    <message>
        <source>%1 has no column &apos;%2&apos;. Without a header, its columns are numbered from 1 to %3.</source>
        <translation>%1 没有列“%2”。没有表头时，各列从 1 到 %3 编号。</translation>
    </message>
    <message>
        <source>%1 has only one column. A table needs inputs and a target, with commas, semicolons, tabs or spaces between them.</source>
        <translation>%1 只有一列。表格需要输入和目标，以逗号、分号、制表符或空格分隔。</translation>
    </message>
    <message>
        <source>%1 is not a PNG, JPEG, WebP or BMP picture. Convert or remove it.</source>
        <translation>%1 不是 PNG、JPEG、WebP 或 BMP 图片。请转换或移除它。</translation>
    </message>
    <message>
        <source>%1 is not an index of safetensors shards: it has no weight_map.</source>
        <translation>%1 不是 safetensors 分片的索引：其中没有 weight_map。</translation>
    </message>
    <message>
        <source>%1 is not in UTF-8, so it is read as Windows-1252. If it is in another encoding, set data.encoding, as in data.encoding=gbk.</source>
        <translation>%1 不是 UTF-8，因此按 Windows-1252 读取。如果它是别的编码，请设置 data.encoding，例如 data.encoding=gbk。</translation>
    </message>
    <message>
        <source>%1 says that %2 holds &apos;%3&apos;, but it does not.</source>
        <translation>%1 称 %2 含有“%3”，但其实没有。</translation>
    </message>
    <message>
        <source>%1, row %2: column &apos;%3&apos; holds numbers, but &apos;%4&apos; is not one. Correct it, leave it empty, or name the column in data.categorical or data.ignore.</source>
        <translation>%1，第 %2 行：列“%3”存放数字，但“%4”不是数字。请更正或留空，或在 data.categorical 或 data.ignore 中列出该列。</translation>
    </message>
    <message>
        <source>%1, row %2: columns %3 and %4 are both named &apos;%5&apos;. Rename one or, if that row is data, set data.header to no.</source>
        <translation>%1，第 %2 行：第 %3 列和第 %4 列都名为“%5”。请重命名其中一列；如果该行是数据，请将 data.header 设为 no。</translation>
    </message>
    <message>
        <source>%1, row %2: most rows have %3 fields, and this row has %4.</source>
        <translation>%1，第 %2 行：多数行有 %3 个字段，而此行有 %4 个。</translation>
    </message>
    <message>
        <source>%1, row %2: the first row looks like data, not like a header: %3. Set data.header to no, and data.target to a column&apos;s number. If it is the header, set data.header to yes.</source>
        <translation>%1，第 %2 行：第一行看起来是数据而不是表头：%3。请将 data.header 设为 no，并将 data.target 设为列的编号。如果它确是表头，请将 data.header 设为 yes。</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; cannot be read. It is damaged, compressed with something other than gzip, or in a format that is newer than the installed HDF5 %3.%4, as h5py writes with libver=&apos;latest&apos;.</source>
        <translation>%1：无法读取“%2”。它已损坏、未用 gzip 压缩，或其格式比已安装的 HDF5 %3.%4 更新（h5py 使用 libver=&apos;latest&apos; 时即如此）。</translation>
    </message>
    <message>
        <source>%1: a key is longer than %2 bytes, which is the limit.</source>
        <translation>%1：有一个键超过了 %2 字节的上限。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is the target of a regression, so it cannot be in data.categorical.</source>
        <translation>“%1”是回归的目标，因此不能列在 data.categorical 中。</translation>
    </message>
    <message>
        <source>A safetensors file, an index of its shards, or a checkpoint such as base@best, whose weights a new run begins with.</source>
        <translation>safetensors 文件、其分片的索引或检查点（如 base@best），新的运行以其权重开始。</translation>
    </message>
    <message>
        <source>A table&apos;s columns that hold categories although they look like numbers or identifiers, with commas between them.</source>
        <translation>表格中看似数字或标识符、实为类别的列，以逗号分隔。</translation>
    </message>
    <message>
        <source>A table&apos;s encoding, such as gbk or shift_jis. auto reads UTF-8, UTF-16 and Windows-1252.</source>
        <translation>表格的编码，如 gbk 或 shift_jis。auto 可读取 UTF-8、UTF-16 和 Windows-1252。</translation>
    </message>
    <message>
        <source>Another program, perhaps on another machine, keeps %1 locked. Close it and try again.</source>
        <translation>另一个程序（可能在另一台机器上）锁住了 %1。请关闭它后重试。</translation>
    </message>
    <message>
        <source>Categorical columns</source>
        <translation>类别列</translation>
    </message>
    <message>
        <source>Classes: %1.</source>
        <translation>类别：%1。</translation>
    </message>
    <message>
        <source>Column &apos;%1&apos; has more digits than the network&apos;s 32-bit numbers hold, so values that are up to %2 apart become one. Subtract %3 from the column, or name it in data.ignore.</source>
        <translation>列“%1”的位数超出了网络 32 位数的精度，相差不超过 %2 的值会变得相同。请从该列减去 %3，或在 data.ignore 中列出它。</translation>
    </message>
    <message>
        <source>Commas are read as decimal marks, as in %1. If a column holds lists, name it in data.categorical.</source>
        <translation>逗号被读作小数点，如 %1。如果某列存放的是列表，请在 data.categorical 中列出它。</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>Header row</source>
        <translation>表头行</translation>
    </message>
    <message>
        <source>In %1, &apos;%2&apos; could be &apos;%3&apos; or &apos;%4&apos;. Write the one that you mean in %5.</source>
        <translation>在 %1 中，“%2”可能是“%3”，也可能是“%4”。请在 %5 中写明是哪一列。</translation>
    </message>
    <message>
        <source>Keep letter case</source>
        <translation>区分大小写</translation>
    </message>
    <message>
        <source>Process %2 (%3) keeps %1 locked, and is suspended. Let it go on with kill -CONT %2, or end it.</source>
        <translation>进程 %2（%3）锁住了 %1，且已被挂起。请用 kill -CONT %2 让它继续，或结束它。</translation>
    </message>
    <message>
        <source>Process %2 (%3) keeps %1 locked. Wait for it or end it, and try again.</source>
        <translation>进程 %2（%3）锁住了 %1。请等待或结束它，然后重试。</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>读取规则</translation>
    </message>
    <message>
        <source>Row %1 is the first example, and what is above it is skipped.</source>
        <translation>第 %1 行是第一个样本，其上的内容被跳过。</translation>
    </message>
    <message>
        <source>Slurm holds the job (%1), so it will not start by itself. scontrol release %2 lets it go on.</source>
        <translation>Slurm 搁置了该作业（%1），它不会自行开始。用 scontrol release %2 可以放行。</translation>
    </message>
    <message>
        <source>Slurm reports the job as %1.</source>
        <translation>Slurm 报告该作业为 %1。</translation>
    </message>
    <message>
        <source>The data was recorded in %1, but env.id is %2, so evaluations take place in another environment.</source>
        <translation>数据是在 %1 中记录的，但 env.id 是 %2，因此评估在另一个环境中进行。</translation>
    </message>
    <message>
        <source>The grey pictures with 16 bits reach only %1 of 65,535, so only %2 levels remain in 8 bits. Stretch their values to the full range.</source>
        <translation>16 位灰度图片的最大值只有 %1（满量程为 65,535），转为 8 位后只剩 %2 级。请将其数值拉伸到整个范围。</translation>
    </message>
    <message>
        <source>The grey pictures with 16 bits reach only %1, so their values are used as they are.</source>
        <translation>16 位灰度图片的最大值只有 %1，因此按原值使用。</translation>
    </message>
    <message>
        <source>The version of the rules by which the data&apos;s columns and classes are found.</source>
        <translation>确定数据的列和类别所用规则的版本。</translation>
    </message>
    <message>
        <source>The workspace %1 has been deleted or replaced since it was opened.</source>
        <translation>工作区 %1 在打开之后已被删除或替换。</translation>
    </message>
    <message>
        <source>The workspace %1 is on a network disk (%2), where it is slower, and only one machine at a time can use it. To keep it on a local disk, set ESPALIER_WORKSPACE or --workspace.</source>
        <translation>工作区 %1 位于网络磁盘（%2）上，速度较慢，且同一时间只能由一台机器使用。若要放在本地磁盘上，请设置 ESPALIER_WORKSPACE 或 --workspace。</translation>
    </message>
    <message>
        <source>The workspace %1 is on a network disk (%2), where only one machine at a time can use it, and %3 has it open. Work on %3, or give this machine a workspace on a local disk with --workspace or ESPALIER_WORKSPACE. If nothing runs on %3 any more, delete %4.</source>
        <translation>工作区 %1 位于网络磁盘（%2）上，同一时间只能由一台机器使用，而 %3 已将其打开。请在 %3 上工作，或用 --workspace 或 ESPALIER_WORKSPACE 为本机指定本地磁盘上的工作区。如果 %3 上已没有程序在运行，请删除 %4。</translation>
    </message>
    <message>
        <source>The workspace has moved while a pack was rewritten.</source>
        <translation>重写数据包期间，工作区被移动了。</translation>
    </message>
    <message>
        <source>There are too many open files: this process may have %1. Raise the limit with ulimit -n, or train fewer runs at once.</source>
        <translation>打开的文件过多：此进程最多可打开 %1 个。请用 ulimit -n 提高上限，或减少同时训练的运行。</translation>
    </message>
    <message>
        <source>This cluster does not count GPUs, so the job asks for none, and trains on the first GPU of its node. Choose a partition whose nodes have GPUs.</source>
        <translation>此集群不对 GPU 计数，因此作业不申请 GPU，而在所在节点的第一块 GPU 上训练。请选择节点带有 GPU 的分区。</translation>
    </message>
    <message>
        <source>Values at negative steps are left out, such as one of &apos;%1&apos;.</source>
        <translation>步数为负的值被略去，例如“%1”的一个值。</translation>
    </message>
    <message>
        <source>Values that differ only in letter case count as one: %1. To keep them apart, set data.keep_case to true.</source>
        <translation>仅大小写不同的值被视为同一个：%1。若要区分它们，请将 data.keep_case 设为 true。</translation>
    </message>
    <message>
        <source>Whether a table&apos;s first row names its columns. Without one, the columns are numbered from 1.</source>
        <translation>表格的第一行是否为列名。没有表头时，各列从 1 开始编号。</translation>
    </message>
    <message>
        <source>Whether a table&apos;s values that differ only in letter case, such as AA and Aa, are different categories.</source>
        <translation>表格中仅大小写不同的值（如 AA 和 Aa）是否为不同的类别。</translation>
    </message>
    <message>
        <source>a key has more than %1 parts, which is the limit</source>
        <translation>有一个键超过了 %1 段的上限</translation>
    </message>
    <message>
        <source>an earlier version misread %1: %2</source>
        <translation>早先的版本误读了 %1：%2</translation>
    </message>
    <message>
        <source>an earlier version misread %1: %2, and the run goes on so to fit its checkpoint</source>
        <translation>早先的版本误读了 %1：%2，为与检查点相符，此运行沿用该读法</translation>
    </message>
    <message>
        <source>data.encoding is &apos;%1&apos;, and must be auto or a name that iconv --list shows, such as utf-8, gbk, shift_jis or windows-1251.</source>
        <translation>data.encoding 为“%1”，但必须是 auto 或 iconv --list 列出的名称，如 utf-8、gbk、shift_jis 或 windows-1251。</translation>
    </message>
    <message>
        <source>env.options opens a bracket that it does not close: %1</source>
        <translation>env.options 中有未闭合的括号：%1</translation>
    </message>
    <message>
        <source>it applied the gamma of PNG files</source>
        <translation>它应用了 PNG 文件的伽马值</translation>
    </message>
    <message>
        <source>it changed the values of PNG files with 16 bits</source>
        <translation>它改变了 16 位 PNG 文件的数值</translation>
    </message>
    <message>
        <source>it did not know the role of %1</source>
        <translation>它不知道 %1 的用途</translation>
    </message>
    <message>
        <source>it has more than %1 scans</source>
        <translation>它的扫描超过 %1 次</translation>
    </message>
    <message>
        <source>it is an animation</source>
        <translation>它是动画</translation>
    </message>
    <message>
        <source>it is cut short</source>
        <translation>它被截断了</translation>
    </message>
    <message>
        <source>it is damaged or cut short</source>
        <translation>它已损坏或被截断</translation>
    </message>
    <message>
        <source>it is damaged, cut short, or compressed by run lengths</source>
        <translation>它已损坏、被截断或经过游程压缩</translation>
    </message>
    <message>
        <source>it is not text in %1</source>
        <translation>它不是 %1 编码的文本</translation>
    </message>
    <message>
        <source>its classes are other than that version found</source>
        <translation>其类别与那个版本找到的不同</translation>
    </message>
    <message>
        <source>its colour space is unknown</source>
        <translation>它的色彩空间未知</translation>
    </message>
    <message>
        <source>its first row looks like data, and was taken for a header</source>
        <translation>其第一行看起来是数据，却被当成了表头</translation>
    </message>
    <message>
        <source>Espalier needs PyTorch %1 and %2 holds %3, so install Espalier in an environment of its own, with uv tool install or pipx install.</source>
        <translation>Espalier 需要 PyTorch %1，而 %2 中是 %3，请用 uv tool install 或 pipx install 将 Espalier 安装到独立的环境中。</translation>
    </message>
    <message>
        <source>LibTorch cannot be loaded (%1), so install Espalier again, together with PyTorch %2.</source>
        <translation>无法加载 LibTorch（%1），请连同 PyTorch %2 一起重新安装 Espalier。</translation>
    </message>
    <message>
        <source>The PyTorch in %1 has no CUDA part, so install Espalier with the one from PyPI.</source>
        <translation>%1 中的 PyTorch 没有 CUDA 组件，请使用 PyPI 上的 PyTorch 安装 Espalier。</translation>
    </message>
    <message>
        <source>%1 cannot be read as MLflow&apos;s database: %2.</source>
        <translation>无法将 %1 作为 MLflow 的数据库读取：%2。</translation>
    </message>
    <message>
        <source>%1 has no column &apos;step&apos;, so it is not a log of Lightning&apos;s.</source>
        <translation>%1 没有“step”列，因此不是 Lightning 的日志。</translation>
    </message>
    <message>
        <source>%1 has no step in row %2.</source>
        <translation>%1 的第 %2 行没有步数。</translation>
    </message>
    <message>
        <source>%1 holds no TensorBoard event files, whose names contain &apos;tfevents&apos;, no metrics.csv of Lightning&apos;s, and no run of MLflow&apos;s.</source>
        <translation>%1 中没有 TensorBoard 事件文件（名称包含“tfevents”），没有 Lightning 的 metrics.csv，也没有 MLflow 的运行。</translation>
    </message>
    <message>
        <source>%1 is larger than %2.</source>
        <translation>%1 大于 %2。</translation>
    </message>
    <message>
        <source>%1 is not YAML: %2.</source>
        <translation>%1 不是 YAML：%2。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no model of transformers or PEFT.</source>
        <translation>“%1”没有 transformers 或 PEFT 的模型。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; was only recorded, so it has no checkpoint. %2</source>
        <translation>“%1”仅被记录，因此没有检查点。%2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; was only recorded, so it has no state to go on from. %2</source>
        <translation>“%1”仅被记录，因此没有可供继续的状态。%2</translation>
    </message>
    <message>
        <source>A close-up, or a run imported from another tool, can only be viewed: it has no state to go on from.</source>
        <translation>特写或从其他工具导入的运行只能查看：它没有可供继续的状态。</translation>
    </message>
    <message>
        <source>Another seed would have no effect, because %1.</source>
        <translation>换一个种子不会有效果，原因：%1。</translation>
    </message>
    <message>
        <source>Histograms every</source>
        <translation>直方图间隔</translation>
    </message>
    <message>
        <source>How long the script may take to reach espalier.connect(), or to read its options. 0 waits for ever.</source>
        <translation>允许脚本用多长时间到达 espalier.connect() 或读取其选项。0 表示一直等待。</translation>
    </message>
    <message>
        <source>Its command line. Quotes group words as in a shell, and {run.folder} stands for the run&apos;s own folder.</source>
        <translation>脚本的命令行。引号像在 shell 中一样组合单词，{run.folder} 代表该运行自己的文件夹。</translation>
    </message>
    <message>
        <source>Logged pictures and videos as a folder</source>
        <translation>记录的图片和视频（文件夹）</translation>
    </message>
    <message>
        <source>Model or LoRA adapter, as a folder for from_pretrained</source>
        <translation>模型或 LoRA 适配器（供 from_pretrained 使用的文件夹）</translation>
    </message>
    <message>
        <source>Only recorded</source>
        <translation>仅记录</translation>
    </message>
    <message>
        <source>Only scalars, pictures, videos, texts and histograms are imported. Tags left out: %1, such as &apos;%2&apos;.</source>
        <translation>只导入标量、图片、视频、文本和直方图。略过的标签：%1 个，如“%2”。</translation>
    </message>
    <message>
        <source>Steps between histograms of the weights and gradients; 0 turns them off. If you turn them on in training, those of the gradients begin at the next resume.</source>
        <translation>权重和梯度直方图之间的步数；0 表示关闭。如果在训练中开启，梯度的直方图从下次继续时开始记录。</translation>
    </message>
    <message>
        <source>Stopped before the script had declared its settings.</source>
        <translation>在脚本声明其设置之前已停止。</translation>
    </message>
    <message>
        <source>The method %1 has to know how long a run is. Give steps under [set].</source>
        <translation>方法 %1 需要知道运行的长度。请在 [set] 下给出 steps。</translation>
    </message>
    <message>
        <source>The method %1 has to resume its runs. %2</source>
        <translation>方法 %1 需要继续其运行。%2</translation>
    </message>
    <message>
        <source>The model cannot be written for from_pretrained: %1</source>
        <translation>无法为 from_pretrained 写出模型：%1</translation>
    </message>
    <message>
        <source>The run&apos;s length. With auto, the script sets it.</source>
        <translation>运行的长度。为 auto 时由脚本决定。</translation>
    </message>
    <message>
        <source>The script did not reach espalier.connect(), or read its options, within %1.</source>
        <translation>脚本未在 %1内到达 espalier.connect() 或读取其选项。</translation>
    </message>
    <message>
        <source>The script did not reach espalier.connect(), or read its options, within %1. Do that before anything slow, or raise script.connect_seconds.</source>
        <translation>脚本未在 %1内到达 espalier.connect() 或读取其选项。请在耗时操作之前完成，或增大 script.connect_seconds。</translation>
    </message>
    <message>
        <source>The script ended without calling espalier.connect(), or while it read its options.</source>
        <translation>脚本已结束，但没有调用 espalier.connect()，或在读取其选项时结束。</translation>
    </message>
    <message>
        <source>The script&apos;s state is not saved. %1</source>
        <translation>脚本的状态不会被保存。%1</translation>
    </message>
    <message>
        <source>The settings are left out. %1</source>
        <translation>已略过设置。%1</translation>
    </message>
    <message>
        <source>This checkpoint holds no model of transformers or PEFT. Export its weights as safetensors or pt.</source>
        <translation>此检查点不含 transformers 或 PEFT 的模型。请将其权重导出为 safetensors 或 pt。</translation>
    </message>
    <message>
        <source>Values at negative or huge steps are left out, such as one of &apos;%1&apos;.</source>
        <translation>已略过步数为负或过大的值，如“%1”的一个值。</translation>
    </message>
    <message>
        <source>Where the logs were.</source>
        <translation>日志原先的位置。</translation>
    </message>
    <message>
        <source>Why the run saves no state; empty if it does.</source>
        <translation>该运行不保存状态的原因；若保存则为空。</translation>
    </message>
    <message>
        <source>Cells of %1 that are not numbers are left out, such as that of &apos;%2&apos; in row %3.</source>
        <translation>已略过 %1 中不是数字的单元格，如第 %3 行的“%2”。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has logged no loss, reward or evaluation by step %2. Give the sweep a metric.</source>
        <translation>“%1”到第 %2 步为止没有记录损失、奖励或评估。请为参数搜索指定 metric。</translation>
    </message>
    <message>
        <source>A sweep that has a mode also needs a metric.</source>
        <translation>指定了 mode 的参数搜索还需要 metric。</translation>
    </message>
    <message>
        <source>%1 holds the format %2, although its name says %3.</source>
        <translation>%1 的格式是 %2，尽管其名称表示 %3。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; could be any of %2. Give the whole key.</source>
        <translation>“%1”可能是 %2 中的任何一个。请给出完整的键。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is a sweep, which cannot be renamed.</source>
        <translation>“%1”是参数搜索，不能重命名。</translation>
    </message>
    <message>
        <source>A name must be one line of text, of at most %1 bytes.</source>
        <translation>名称必须是一行文本，最多 %1 字节。</translation>
    </message>
    <message>
        <source>A table&apos;s values are at last, best or a step such as 50k, not &apos;%1&apos;.</source>
        <translation>表格的值取自 last、best 或某一步（如 50k），而不是“%1”。</translation>
    </message>
    <message>
        <source>A view needs a name.</source>
        <translation>视图需要一个名称。</translation>
    </message>
    <message>
        <source>For bayes, how many runs may train at once. A run does not wait for the results of that many before it.</source>
        <translation>对于 bayes，可同时训练的运行数。一个运行不等待它之前这么多个运行的结果。</translation>
    </message>
    <message>
        <source>For bayes, whether a run that is in the worse half is dropped early.</source>
        <translation>对于 bayes，是否提前淘汰处于较差一半的运行。</translation>
    </message>
    <message>
        <source>If step %1 lies within an iteration, it goes on to that iteration&apos;s end.</source>
        <translation>如果第 %1 步位于某次迭代之中，则继续到该次迭代结束。</translation>
    </message>
    <message>
        <source>Importance needs the results of at least 2 runs.</source>
        <translation>计算重要性至少需要 2 个运行的结果。</translation>
    </message>
    <message>
        <source>In parallel</source>
        <translation>并行数</translation>
    </message>
    <message>
        <source>It has diverged: since step %1, %2 has gone from %3 to %4.</source>
        <translation>已发散：自第 %1 步起，%2 从 %3 变为 %4。</translation>
    </message>
    <message>
        <source>It has stalled: it has been at step %1 for more than %2.</source>
        <translation>已停滞：停在第 %1 步已超过 %2。</translation>
    </message>
    <message>
        <source>Keep older</source>
        <translation>保留较早的</translation>
    </message>
    <message>
        <source>Left out, with a value that is not finite: %1.</source>
        <translation>因值非有限而未计入：%1。</translation>
    </message>
    <message>
        <source>Left out, with no value of their own at step %1: %2.</source>
        <translation>因在第 %1 步没有自己的值而未计入：%2。</translation>
    </message>
    <message>
        <source>Left out, with no value of their own: %1.</source>
        <translation>因没有自己的值而未计入：%1。</translation>
    </message>
    <message>
        <source>No command for notifications is set.</source>
        <translation>尚未设置通知命令。</translation>
    </message>
    <message>
        <source>No run has a setting &apos;%1&apos;, or such a metric.%2</source>
        <translation>没有运行具有设置“%1”或同名指标。%2</translation>
    </message>
    <message>
        <source>No run matches.</source>
        <translation>没有匹配的运行。</translation>
    </message>
    <message>
        <source>No setting makes a difference to %1 among these runs.</source>
        <translation>在这些运行中，没有设置对 %1 有影响。</translation>
    </message>
    <message>
        <source>None of these runs has a setting &apos;%1&apos;.%2</source>
        <translation>这些运行都没有设置“%1”。%2</translation>
    </message>
    <message>
        <source>None of these runs has the metric &apos;%1&apos;.%2</source>
        <translation>这些运行都没有指标“%1”。%2</translation>
    </message>
    <message>
        <source>Step %1 lies within the iteration that ends there.</source>
        <translation>第 %1 步位于在该处结束的迭代之中。</translation>
    </message>
    <message>
        <source>The command for notifications cannot be started: %1.</source>
        <translation>无法启动通知命令：%1。</translation>
    </message>
    <message>
        <source>The command for notifications ended with status %1. %2</source>
        <translation>通知命令以状态 %1 结束。%2</translation>
    </message>
    <message>
        <source>The command for notifications has not ended after 30 seconds.</source>
        <translation>通知命令在 30 秒后仍未结束。</translation>
    </message>
    <message>
        <source>The disk is filling: at this rate, its free %1 last for %2.</source>
        <translation>磁盘即将写满：按此速度，剩余的 %1 可维持 %2。</translation>
    </message>
    <message>
        <source>The disk is nearly full: %1 are free, and going on safely takes %2.</source>
        <translation>磁盘几乎已满：剩余 %1，而安全地继续需要 %2。</translation>
    </message>
    <message>
        <source>There is no statistic &apos;%1&apos;. Choose from %2.</source>
        <translation>没有统计量“%1”。请从 %2 中选择。</translation>
    </message>
    <message>
        <source>There is no table format &apos;%1&apos;. Choose from %2.</source>
        <translation>没有表格格式“%1”。请从 %2 中选择。</translation>
    </message>
    <message>
        <source>This is a test from Espalier.</source>
        <translation>这是来自 Espalier 的测试。</translation>
    </message>
    <message>
        <source>With halving</source>
        <translation>逐次减半</translation>
    </message>
    <message>
        <source>grid tries every combination; bayes looks near the best results so far; halving drops the worse half at each selection; pbt replaces the worst quarter by changed clones of the best.</source>
        <translation>grid 尝试每种组合；bayes 在目前最好的结果附近搜索；halving 在每次筛选时淘汰较差的一半；pbt 用最佳者经修改的克隆替换最差的四分之一。</translation>
    </message>
    <message>
        <source>halving is an option of the method bayes. To halve random runs, use the method halving.</source>
        <translation>halving 是方法 bayes 的选项。要对随机运行逐次减半，请使用方法 halving。</translation>
    </message>
    <message>
        <source>interquartile mean and 95% bootstrap interval</source>
        <translation>四分位均值及 95% 自助法区间</translation>
    </message>
    <message>
        <source>mean ± 95% confidence interval</source>
        <translation>均值 ± 95% 置信区间</translation>
    </message>
    <message>
        <source>mean ± standard deviation</source>
        <translation>均值 ± 标准差</translation>
    </message>
    <message>
        <source>mean ± standard error</source>
        <translation>均值 ± 标准误</translation>
    </message>
    <message>
        <source>median and quartiles</source>
        <translation>中位数及四分位数</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has no checkpoint left. To go on from its end, replay to %1@%2.</source>
        <translation>“%1”已没有检查点。要从其末尾继续，请重放到 %1@%2。</translation>
    </message>
    <message>
        <source>It has diverged: since step %1, %2 has not been finite.</source>
        <translation>已发散：自第 %1 步起，%2 不是有限值。</translation>
    </message>
    <message>
        <source>It keeps the state at step %1, and goes further only to check that it is exact.</source>
        <translation>保留的是第 %1 步的状态，继续向前只是为了验证其精确性。</translation>
    </message>
    <message>
        <source>Some runs have the same seed, so they are not independent.</source>
        <translation>部分运行的种子相同，因此并不独立。</translation>
    </message>
    <message>
        <source>Unfinished, but counted: %1.</source>
        <translation>未完成但已计入：%1。</translation>
    </message>
    <message>
        <source>left out</source>
        <translation>未计入</translation>
    </message>
    <message>
        <source>unfinished</source>
        <translation>未完成</translation>
    </message>
    <message>
        <source>%1 &apos;%2&apos; goes there as soon as a command or a window reaches it.</source>
        <translation>%1 一旦有命令或窗口连上该机器，“%2”就会提交过去。</translation>
    </message>
    <message>
        <source>%1 (on rank %2)</source>
        <translation>%1（rank %2 上）</translation>
    </message>
    <message>
        <source>%1 cannot be reached. %2</source>
        <translation>无法连接 %1。%2</translation>
    </message>
    <message>
        <source>%1 has another Espalier (%2) than this one. Version %3 can be copied from here into %4.</source>
        <translation>%1 上的 Espalier（%2）与本机不同。可以把版本 %3 从本机复制到 %4。</translation>
    </message>
    <message>
        <source>%1 has no %2, so its python3 is used. To name another, add ?python=PATH to the address.</source>
        <translation>%1 上没有 %2，因此使用其 python3。如需指定其他解释器，请在地址后加上 ?python=PATH。</translation>
    </message>
    <message>
        <source>%1 has no Espalier. Version %3 can be copied from here into %4.</source>
        <translation>%1 上没有 Espalier。可以把版本 %3 从本机复制到 %4。</translation>
    </message>
    <message>
        <source>%1 has no folder %2, so the script runs in %3.</source>
        <translation>%1 上没有文件夹 %2，因此脚本在 %3 中运行。</translation>
    </message>
    <message>
        <source>%1 has refused the login: %2
Espalier asks for no password. Make &apos;%3&apos; work without one: with a key in ssh-agent, or through a ControlMaster connection that is open.</source>
        <translation>%1 拒绝了登录：%2
Espalier 不会询问密码。请让“%3”无需密码即可使用：把密钥加入 ssh-agent，或使用已打开的 ControlMaster 连接。</translation>
    </message>
    <message>
        <source>%1 has sent records that do not belong to this run, so they were not taken.</source>
        <translation>%1 发来了不属于此运行的记录，因此未予接收。</translation>
    </message>
    <message>
        <source>%1 no longer has this run. Is its disk mounted?</source>
        <translation>%1 中已没有此运行。其磁盘是否已挂载？</translation>
    </message>
    <message>
        <source>&apos;%1&apos; does not wait in this machine&apos;s queue.</source>
        <translation>“%1”不在本机的队列中等待。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; has gone to %2.</source>
        <translation>“%1”已提交到 %2。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; trains now.</source>
        <translation>“%1”现在开始训练。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; would not resume exactly: %2</source>
        <translation>“%1”无法精确继续：%2</translation>
    </message>
    <message>
        <source>A list of devices must name each GPU once, as in cuda:0,1, not &apos;%1&apos;.</source>
        <translation>设备列表中每个 GPU 只能出现一次，如 cuda:0,1，而不是“%1”。</translation>
    </message>
    <message>
        <source>A position in the queue is counted from 1, so it cannot be %1.</source>
        <translation>队列位置从 1 开始计数，因此不能是 %1。</translation>
    </message>
    <message>
        <source>A run on %1 nodes has to be a Slurm job. Give it --device slurm, or --nodes 1.</source>
        <translation>在 %1 个节点上的运行必须是 Slurm 作业。请指定 --device slurm 或 --nodes 1。</translation>
    </message>
    <message>
        <source>An address has no option &apos;%1&apos;. Write NAME=VALUE, with one of %2. A question mark in a folder&apos;s name is written as %3.</source>
        <translation>地址没有选项“%1”。请写成 NAME=VALUE，名称为 %2 之一。文件夹名称中的问号写作 %3。</translation>
    </message>
    <message>
        <source>An address must be like ssh://box/folder or ssh://user@box:22/~/folder, not &apos;%1&apos;.</source>
        <translation>地址应形如 ssh://box/folder 或 ssh://user@box:22/~/folder，而不是“%1”。</translation>
    </message>
    <message>
        <source>An address must be one line of text.</source>
        <translation>地址必须是一行文本。</translation>
    </message>
    <message>
        <source>Another block has come than was asked for.</source>
        <translation>收到的数据块不是所请求的。</translation>
    </message>
    <message>
        <source>Blocks that the checkpoint at step %1 shares were pruned as it was copied. Try again.</source>
        <translation>第 %1 步的检查点所共用的数据块在复制时被清理了。请重试。</translation>
    </message>
    <message>
        <source>Each of the %1 ranks needs a GPU of its own, and %2 names %3. Choose auto, or name as many GPUs as there are ranks.</source>
        <translation>%1 个 rank 各需一个 GPU，而 %2 指定了 %3 个。请选择 auto，或指定与 rank 数量相同的 GPU。</translation>
    </message>
    <message>
        <source>Each of the %1 ranks needs a GPU of its own, and this machine has fewer of one model. Take fewer ranks, name the GPUs as in cuda:0,1, or choose cpu.</source>
        <translation>%1 个 rank 各需一个 GPU，而本机同一型号的 GPU 不够。请减少 rank，或像 cuda:0,1 这样指定 GPU，或选择 cpu。</translation>
    </message>
    <message>
        <source>Each of the %1 ranks on a node needs a GPU of its own, and the job asks for %2.</source>
        <translation>每个节点上的 %1 个 rank 各需一个 GPU，而作业只申请了 %2 个。</translation>
    </message>
    <message>
        <source>How long one rank may keep the others waiting before the run fails. 0 waits for ever.</source>
        <translation>一个 rank 最多可让其他 rank 等待多久，超过则运行失败。0 表示一直等待。</translation>
    </message>
    <message>
        <source>How many processes torchrun starts on each node, each with a GPU of its own. With none, the script runs without torchrun.</source>
        <translation>torchrun 在每个节点上启动多少个进程，每个进程各用一个 GPU。设为 none 时，脚本不通过 torchrun 运行。</translation>
    </message>
    <message>
        <source>It does not answer, so it is stopped or stuck in native code.</source>
        <translation>它没有响应，因此已被暂停或卡在原生代码中。</translation>
    </message>
    <message>
        <source>It has sent something that Espalier does not understand.</source>
        <translation>对方发来了 Espalier 无法理解的内容。</translation>
    </message>
    <message>
        <source>It waits at position %1 in the queue of %2.</source>
        <translation>它在 %2 的队列中排第 %1 位。</translation>
    </message>
    <message>
        <source>It was given up, and may still train in %1.</source>
        <translation>已放弃此运行，它可能仍在 %1 中训练。</translation>
    </message>
    <message>
        <source>More than %1 cannot be sent at once.</source>
        <translation>一次不能发送超过 %1。</translation>
    </message>
    <message>
        <source>No run can give way to &apos;%1&apos;, so it waits.
%2</source>
        <translation>没有运行可以为“%1”让位，因此它继续等待。
%2</translation>
    </message>
    <message>
        <source>No socket can be opened for the ranks: %1.</source>
        <translation>无法为各 rank 打开套接字：%1。</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点数</translation>
    </message>
    <message>
        <source>On %1: %2</source>
        <translation>在 %1 上：%2</translation>
    </message>
    <message>
        <source>Other processes do not see this one&apos;s runs in the queue. %1</source>
        <translation>其他进程在队列中看不到本进程的运行。%1</translation>
    </message>
    <message>
        <source>Over how many nodes of a Slurm job the ranks are spread.</source>
        <translation>各 rank 分布在 Slurm 作业的多少个节点上。</translation>
    </message>
    <message>
        <source>Rank %1 exited too early, or with an error. Ranks can end their loop early only together, with break.</source>
        <translation>rank %1 过早退出或出错退出。各 rank 只能用 break 一起提前结束循环。</translation>
    </message>
    <message>
        <source>Rank %1 failed: %2</source>
        <translation>rank %1 失败：%2</translation>
    </message>
    <message>
        <source>Rank %1 hangs. %2</source>
        <translation>rank %1 卡住了。%2</translation>
    </message>
    <message>
        <source>Rank %1 has given up: %2</source>
        <translation>rank %1 已放弃等待：%2</translation>
    </message>
    <message>
        <source>Rank %1 is at step %2, and rank 0 at step %3. All ranks must count the same steps.</source>
        <translation>rank %1 在第 %2 步，而 rank 0 在第 %3 步。所有 rank 的步数必须一致。</translation>
    </message>
    <message>
        <source>Rank %1 left its loop at step %2, and rank %3 did not. Ranks must leave it together.</source>
        <translation>rank %1 在第 %2 步离开了循环，而 rank %3 没有。各 rank 必须一起离开循环。</translation>
    </message>
    <message>
        <source>Rank %1 was killed or has crashed. Linux kills a process when memory runs out.</source>
        <translation>rank %1 被终止或已崩溃。内存耗尽时 Linux 会终止进程。</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>rank 数</translation>
    </message>
    <message>
        <source>The address needs a folder for Espalier on %1, as in ssh://%1/~/espalier.</source>
        <translation>地址需要包含 Espalier 在 %1 上的文件夹，如 ssh://%1/~/espalier。</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 is on %2, and cannot be fetched into a read-only workspace.</source>
        <translation>第 %1 步的检查点在 %2 上，无法取回到只读的工作区。</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 is on %2, and cannot be fetched. %3</source>
        <translation>第 %1 步的检查点在 %2 上，无法取回。%3</translation>
    </message>
    <message>
        <source>The connection to %1 was lost. %2</source>
        <translation>与 %1 的连接已断开。%2</translation>
    </message>
    <message>
        <source>The copying was stopped. What has been copied stays.</source>
        <translation>复制已停止。已复制的内容会保留。</translation>
    </message>
    <message>
        <source>The device there must be auto, cpu, GPUs or slurm, and only slurm takes a partition and the like.</source>
        <translation>那边的设备必须是 auto、cpu、GPU 或 slurm，且只有 slurm 接受分区等选项。</translation>
    </message>
    <message>
        <source>The host key of %1 has changed, so ssh refuses to connect. &apos;%2&apos; tells more.</source>
        <translation>%1 的主机密钥已改变，因此 ssh 拒绝连接。运行“%2”可了解详情。</translation>
    </message>
    <message>
        <source>The host key of %1 is unknown. Run &apos;%2&apos; once in a terminal, and check the key that it shows.</source>
        <translation>%1 的主机密钥未知。请在终端中运行一次“%2”，并核对所显示的密钥。</translation>
    </message>
    <message>
        <source>The installation was stopped.</source>
        <translation>安装已停止。</translation>
    </message>
    <message>
        <source>The login ended with status %1.</source>
        <translation>登录以状态 %1 结束。</translation>
    </message>
    <message>
        <source>The others have waited for %1. script.hang_seconds sets that limit.</source>
        <translation>其他 rank 已等待 %1。此上限由 script.hang_seconds 设定。</translation>
    </message>
    <message>
        <source>The process of &apos;%1&apos; is suspended.</source>
        <translation>“%1”的进程已被挂起。</translation>
    </message>
    <message>
        <source>The queue in %1 cannot be used (%2), so runs of other processes are not counted. ESPALIER_QUEUE can name another folder.</source>
        <translation>无法使用 %1 中的队列（%2），因此不计入其他进程的运行。可用 ESPALIER_QUEUE 指定其他文件夹。</translation>
    </message>
    <message>
        <source>The ranks&apos; shards of &apos;%1&apos; do not make one tensor.</source>
        <translation>各 rank 的“%1”分片无法拼成一个张量。</translation>
    </message>
    <message>
        <source>There is no interpreter &apos;%1&apos;.</source>
        <translation>没有解释器“%1”。</translation>
    </message>
    <message>
        <source>Wait for a rank</source>
        <translation>等待某个 rank</translation>
    </message>
    <message>
        <source>ssh is not on the PATH. Install OpenSSH&apos;s client.</source>
        <translation>PATH 中没有 ssh。请安装 OpenSSH 客户端。</translation>
    </message>
    <message>
        <source>%1 was edited before the script imported it again</source>
        <translation>%1 在脚本再次导入它之前被修改</translation>
    </message>
    <message>
        <source>&apos;%1&apos; trains now. Saved, and at the front of the queue: %2.</source>
        <translation>“%1”现在开始训练。已保存并排在队列最前：%2。</translation>
    </message>
    <message>
        <source>Another machine is ssh://HOST/FOLDER.</source>
        <translation>另一台机器的写法是 ssh://主机/文件夹。</translation>
    </message>
    <message>
        <source>On %1, %2 is not the command-line program of Espalier %3.</source>
        <translation>在 %1 上，%2 不是 Espalier %3 的命令行程序。</translation>
    </message>
    <message>
        <source>Only a script can have ranks. A built-in trainer is one process.</source>
        <translation>只有脚本才能有多个 rank。内置训练器只有一个进程。</translation>
    </message>
    <message>
        <source>The checkpoint at step %1 was only on %2, which has pruned it. The run&apos;s list of checkpoints is now up to date, so try again.</source>
        <translation>第 %1 步的检查点只在 %2 上，并已在那里被清理。此运行的检查点列表现已更新，请重试。</translation>
    </message>
    <message>
        <source>This run was not made in this workspace, or has trained on another machine. Going on with it runs this command%1, and loads its checkpoint, which can hold Python code too:

    %2</source>
        <translation>此运行不是在本工作区中创建的，或曾在另一台机器上训练。继续它会执行以下命令%1，并载入其检查点，其中也可能含有 Python 代码：

    %2</translation>
    </message>
    <message>
        <source>%1 is for a Gymnasium environment, such as gymnasium:%2.</source>
        <translation>%1 用于 Gymnasium 环境，例如 gymnasium:%2。</translation>
    </message>
    <message>
        <source>%1 must be an odd number, not %2.</source>
        <translation>%1 必须是奇数，而不是 %2。</translation>
    </message>
    <message>
        <source>%1 names %2 GPUs, but compute.shards is %3. Each GPU needs a shard of its own.</source>
        <translation>%1 指定了 %2 个 GPU，但 compute.shards 为 %3。每个 GPU 都需要自己的分片。</translation>
    </message>
    <message>
        <source>%1 to %2 discrete and %3 continuous actions</source>
        <translation>%1 到 %2 个离散动作和 %3 个连续动作</translation>
    </message>
    <message>
        <source>%1: &apos;%2&apos; is from a Dict or Tuple space, and the environment has none there. Set env.id to the data&apos;s environment.</source>
        <translation>%1：“%2”来自 Dict 或 Tuple 空间，而环境在该处没有这种空间。请将 env.id 设为数据所属的环境。</translation>
    </message>
    <message>
        <source>A recurrent cell before the hidden layers, which carries a state through an episode.</source>
        <translation>位于隐藏层之前的循环单元，在整个回合中携带状态。</translation>
    </message>
    <message>
        <source>A tensor&apos;s gradient is scaled down to this share of that tensor&apos;s own norm.</source>
        <translation>张量的梯度会被缩小到该张量自身范数的这一比例。</translation>
    </message>
    <message>
        <source>Added to LaProp&apos;s denominator.</source>
        <translation>加到 LaProp 的分母上。</translation>
    </message>
    <message>
        <source>Below this divergence, the prior and the posterior are no longer pulled together.</source>
        <translation>散度低于此值时，不再拉近先验与后验。</translation>
    </message>
    <message>
        <source>Bins</source>
        <translation>分箱数</translation>
    </message>
    <message>
        <source>CPU threads for tensor work. With one shard, another count gives slightly different numbers.</source>
        <translation>用于张量计算的 CPU 线程数。只有一个分片时，线程数不同会得到略有不同的数值。</translation>
    </message>
    <message>
        <source>For pictures, the channels of each convolution, which halves their sides; if empty, those of model.size.</source>
        <translation>对于图片，每个卷积的通道数，每个卷积将边长减半；若为空，则取 model.size 的值。</translation>
    </message>
    <message>
        <source>Free nats</source>
        <translation>自由奈特</translation>
    </message>
    <message>
        <source>Hidden units</source>
        <translation>隐藏单元</translation>
    </message>
    <message>
        <source>Horizon</source>
        <translation>想象步数</translation>
    </message>
    <message>
        <source>How much an observation tells the model that it had not predicted, in nats.</source>
        <translation>一次观测带给模型的、其未预测到的信息量，以奈特计。</translation>
    </message>
    <message>
        <source>Kernel size</source>
        <translation>卷积核大小</translation>
    </message>
    <message>
        <source>LaProp&apos;s epsilon</source>
        <translation>LaProp 的 epsilon</translation>
    </message>
    <message>
        <source>Latent state every</source>
        <translation>潜在状态间隔</translation>
    </message>
    <message>
        <source>Latents</source>
        <translation>潜变量</translation>
    </message>
    <message>
        <source>Learn a model of the pendulum, and swing it up by practising in that model.</source>
        <translation>学习摆的模型，并通过在该模型中练习把摆荡起来。</translation>
    </message>
    <message>
        <source>Learn a model of the small Breakout from its pixels, and play it in imagination.</source>
        <translation>从像素学习小型 Breakout 的模型，并在想象中游玩。</translation>
    </message>
    <message>
        <source>Learn the small Breakout from its pixels, with a convolutional actor and critic.</source>
        <translation>用卷积的行动者和评论者，从像素学习小型 Breakout。</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Memory&apos;s width</source>
        <translation>记忆宽度</translation>
    </message>
    <message>
        <source>Observed keys</source>
        <translation>观测的键</translation>
    </message>
    <message>
        <source>Recurrent units</source>
        <translation>循环单元数</translation>
    </message>
    <message>
        <source>Remember a sign until the end of a corridor, which no policy without memory can.</source>
        <translation>把指示牌记到走廊尽头，没有记忆的策略做不到这一点。</translation>
    </message>
    <message>
        <source>Return lambda</source>
        <translation>回报的 lambda</translation>
    </message>
    <message>
        <source>Sequence length</source>
        <translation>序列长度</translation>
    </message>
    <message>
        <source>Sequences in one gradient update.</source>
        <translation>一次梯度更新中的序列数。</translation>
    </message>
    <message>
        <source>Shards</source>
        <translation>分片数</translation>
    </message>
    <message>
        <source>Shards need minibatches of one size, and ppo.minibatches, %1, does not divide %2.</source>
        <translation>分片需要大小相同的小批量，而 ppo.minibatches（%1）不能整除 %2。</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>规模</translation>
    </message>
    <message>
        <source>Slow critic&apos;s rate</source>
        <translation>慢速评论者的更新率</translation>
    </message>
    <message>
        <source>Splits each batch into this many parts, which several GPUs or threads can share. Above 1, the numbers no longer depend on how many GPUs or threads there are.</source>
        <translation>把每个批次分成这么多份，可由多个 GPU 或线程分担。大于 1 时，数值不再取决于 GPU 或线程的数量。</translation>
    </message>
    <message>
        <source>That checkpoint has no replay memory of transitions. Those of dqn, c51 and sac have one.</source>
        <translation>该检查点没有由转移组成的回放缓冲区。dqn、c51 和 sac 的检查点才有。</translation>
    </message>
    <message>
        <source>The actor&apos;s Reinforce loss, with its entropy bonus. It stays near zero.</source>
        <translation>行动者的 Reinforce 损失，含熵奖励。它保持在零附近。</translation>
    </message>
    <message>
        <source>The categorical variables of the stochastic state; 0 takes those of model.size.</source>
        <translation>随机状态的类别变量数；0 表示取 model.size 的值。</translation>
    </message>
    <message>
        <source>The classes of each latent; 0 takes those of model.size.</source>
        <translation>每个潜变量的类别数；0 表示取 model.size 的值。</translation>
    </message>
    <message>
        <source>The critic&apos;s cross-entropy on the imagined steps.</source>
        <translation>评论者在想象步骤上的交叉熵。</translation>
    </message>
    <message>
        <source>The critic&apos;s cross-entropy on the replayed steps.</source>
        <translation>评论者在回放步骤上的交叉熵。</translation>
    </message>
    <message>
        <source>The cross-entropy of the predicted reward.</source>
        <translation>所预测奖励的交叉熵。</translation>
    </message>
    <message>
        <source>The cross-entropy of the prediction that the episode goes on.</source>
        <translation>对回合是否继续的预测的交叉熵。</translation>
    </message>
    <message>
        <source>The discounted return that the agent expects in its imagination.</source>
        <translation>智能体在想象中预期的折扣回报。</translation>
    </message>
    <message>
        <source>The divergence of the prior from the posterior, or the free nats if those are more.</source>
        <translation>先验相对于后验的散度；若自由奈特更大，则取自由奈特。</translation>
    </message>
    <message>
        <source>The keys of a Dict observation that the agent sees, as in image,direction; if empty, all.</source>
        <translation>智能体可见的 Dict 观测的键，例如 image,direction；若为空，则为全部。</translation>
    </message>
    <message>
        <source>The last of model.channels must be a multiple of %1, not %2.</source>
        <translation>model.channels 的最后一项必须是 %1 的倍数，而不是 %2。</translation>
    </message>
    <message>
        <source>The layers of the actor, the critic, and the encoder and decoder of numbers; 0 takes those of model.size.</source>
        <translation>行动者、评论者以及数值编码器和解码器的层数；0 表示取 model.size 的值。</translation>
    </message>
    <message>
        <source>The opponent must be a self-play checkpoint with the same model.hidden and model.memory, but it has no %1 of %2.</source>
        <translation>对手必须是 model.hidden 和 model.memory 相同的自我对弈检查点，但它没有 %2 的 %1。</translation>
    </message>
    <message>
        <source>The range of the imagined returns, by which advantages are divided. It is at least 1.</source>
        <translation>想象回报的范围，优势会除以该值。它至少为 1。</translation>
    </message>
    <message>
        <source>The replay memory keeps the model&apos;s state at one in so many steps, and sequences begin only there.</source>
        <translation>回放缓冲区每隔这么多步保存一次模型状态，序列只从这些位置开始。</translation>
    </message>
    <message>
        <source>The shards need GPUs of one model, and %1 are %2.</source>
        <translation>分片需要同一型号的 GPU，而 %1 是 %2。</translation>
    </message>
    <message>
        <source>The share of the way that the critic&apos;s slow copy moves in each update.</source>
        <translation>评论者的慢速副本在每次更新中移动的比例。</translation>
    </message>
    <message>
        <source>The side of each convolution&apos;s kernel, an odd number.</source>
        <translation>每个卷积核的边长，为奇数。</translation>
    </message>
    <message>
        <source>The size of the recurrent state, a multiple of 8; 0 takes that of model.size.</source>
        <translation>循环状态的大小，为 8 的倍数；0 表示取 model.size 的值。</translation>
    </message>
    <message>
        <source>The squared error of the decoded observation, summed over its pixels and numbers.</source>
        <translation>解码所得观测的平方误差，对其像素和数值求和。</translation>
    </message>
    <message>
        <source>The steps of each of those.</source>
        <translation>其中每个序列的步数。</translation>
    </message>
    <message>
        <source>The steps that are imagined from each replayed state.</source>
        <translation>从每个回放状态起想象的步数。</translation>
    </message>
    <message>
        <source>The trainer &apos;%1&apos; uses one GPU, and %2 names %3.</source>
        <translation>训练器“%1”只使用一个 GPU，而 %2 指定了 %3 个。</translation>
    </message>
    <message>
        <source>The units of that cell.</source>
        <translation>该循环单元的宽度。</translation>
    </message>
    <message>
        <source>The values over which rewards and returns are predicted, an odd number.</source>
        <translation>用于预测奖励和回报的取值个数，为奇数。</translation>
    </message>
    <message>
        <source>The width of each hidden layer; 0 takes that of model.size.</source>
        <translation>每个隐藏层的宽度；0 表示取 model.size 的值。</translation>
    </message>
    <message>
        <source>Until this step it only acts, and does not learn.</source>
        <translation>在此步之前只行动，不学习。</translation>
    </message>
    <message>
        <source>With a memory, each rollout is cut into sequences of this many steps, through which gradients flow back; 0 leaves it whole.</source>
        <translation>有记忆时，每次采样轨迹被切成这么多步的序列，梯度沿序列回传；0 表示不切分。</translation>
    </message>
    <message>
        <source>compute.shards is %1, which does not divide a batch of %2 (%3). Change one of them.</source>
        <translation>compute.shards 为 %1，不能整除大小为 %2 的批次（%3）。请修改其中之一。</translation>
    </message>
    <message>
        <source>model.recurrent_units must be a multiple of %1, not %2.</source>
        <translation>model.recurrent_units 必须是 %1 的倍数，而不是 %2。</translation>
    </message>
    <message>
        <source>pictures of %1 × %2 × %3 and %4 numbers</source>
        <translation>%1 × %2 × %3 的图片和 %4 个数值</translation>
    </message>
    <message>
        <source>ppo.sequence_steps is %1, which does not divide ppo.rollout_steps, %2.</source>
        <translation>ppo.sequence_steps 为 %1，不能整除 ppo.rollout_steps（%2）。</translation>
    </message>
    <message>
        <source>tiny trains on a CPU. The others are the paper&apos;s sizes, named by their weights for pictures of 64 × 64.</source>
        <translation>tiny 可在 CPU 上训练。其余是论文中的规模，按处理 64 × 64 图片时的权重数命名。</translation>
    </message>
    <message>
        <source>%1 is a D4RL file, which does not say where the parts of a Dict or a Tuple space lie. Use a Minari data set, or flatten the environment.</source>
        <translation>%1 是 D4RL 文件，其中没有说明 Dict 或 Tuple 空间各部分的位置。请使用 Minari 数据集，或将环境展平。</translation>
    </message>
    <message>
        <source>A sequence of %1 steps, with the steps back to the state before it, is longer than the replay memory holds for each of %2 environments. Raise replay.capacity to %3 or more, or lower train.sequence_steps.</source>
        <translation>%1 步的序列连同回溯到其前一个状态的步数，超过了回放缓冲区为 %2 个环境各自保存的长度。请将 replay.capacity 提高到 %3 或以上，或降低 train.sequence_steps。</translation>
    </message>
    <message>
        <source>The environment declares no time limit, so evaluations are cut off after %1 steps. If its episodes do not end by themselves, set one in env.options, as in max_episode_steps=200.</source>
        <translation>该环境未声明时间限制，因此评估会在 %1 步后截断。如果其回合不会自行结束，请在 env.options 中设置一个，例如 max_episode_steps=200。</translation>
    </message>
    <message>
        <source>ppo.minibatches is %1, but the number of sequences in a rollout is %2. Lower it, raise env.count, or cut the rollout with ppo.sequence_steps.</source>
        <translation>ppo.minibatches 为 %1，但一次采样轨迹中的序列数为 %2。请降低该值、提高 env.count，或用 ppo.sequence_steps 切分轨迹。</translation>
    </message>
    <message>
        <source>train.sequence_steps is %1, and must be at least replay.latent_every, which is %2 and can change only in a new run.</source>
        <translation>train.sequence_steps 为 %1，但不得小于 replay.latent_every；后者为 %2，且只能在新的运行中更改。</translation>
    </message>
    <message>
        <source>%1 modules have changed, among them %2</source>
        <translation>%1 个模块已更改，其中包括 %2</translation>
    </message>
    <message>
        <source>The script runs in the folder of the same path on %1, where these files are missing or differ from yours: %2.</source>
        <translation>脚本在 %1 上路径相同的文件夹中运行，那里的这些文件缺失或与您的不同：%2。</translation>
    </message>
    <message>
        <source>the module %1 has changed</source>
        <translation>模块 %1 已更改</translation>
    </message>
</context>
<context>
    <name>Figure</name>
    <message>
        <source>An axis must end above its start.</source>
        <translation>坐标轴的终点必须大于起点。</translation>
    </message>
    <message>
        <source>A logarithmic axis has only values above 0.</source>
        <translation>对数坐标轴只有大于 0 的值。</translation>
    </message>
    <message>
        <source>No point lies in this range.</source>
        <translation>此范围内没有点。</translation>
    </message>
    <message>
        <source>band from lowest to highest</source>
        <translation>色带为最低值到最高值</translation>
    </message>
    <message>
        <source>smoothing %1</source>
        <translation>平滑 %1</translation>
    </message>
    <message>
        <source>The labels leave no room for the plot. Make it larger, or the font smaller.</source>
        <translation>标签占满了空间，无法绘图。请增大图幅或减小字号。</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Label of x</source>
        <translation>x 轴标签</translation>
    </message>
    <message>
        <source>x from</source>
        <translation>x 起点</translation>
    </message>
    <message>
        <source>x to</source>
        <translation>x 终点</translation>
    </message>
    <message>
        <source>Log x</source>
        <translation>x 取对数</translation>
    </message>
    <message>
        <source>Label of y</source>
        <translation>y 轴标签</translation>
    </message>
    <message>
        <source>y from</source>
        <translation>y 起点</translation>
    </message>
    <message>
        <source>y to</source>
        <translation>y 终点</translation>
    </message>
    <message>
        <source>Log y</source>
        <translation>y 取对数</translation>
    </message>
    <message>
        <source>Width in mm</source>
        <translation>宽度（毫米）</translation>
    </message>
    <message>
        <source>Height in mm</source>
        <translation>高度（毫米）</translation>
    </message>
    <message>
        <source>Font size in pt</source>
        <translation>字号（磅）</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>Note on bands and smoothing</source>
        <translation>色带与平滑的说明</translation>
    </message>
    <message>
        <source>A figure&apos;s file must end in .svg, .pdf or .png, and %1 does not.</source>
        <translation>插图文件必须以 .svg、.pdf 或 .png 结尾，而 %1 不是。</translation>
    </message>
    <message>
        <source>mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>interquartile mean</source>
        <translation>四分位均值</translation>
    </message>
</context>
<context>
    <name>Language</name>
    <message>
        <source>machine-translated</source>
        <extracomment>Shown beside the name of this language in the preferences. It says who made this file.</extracomment>
        <translatorcomment>This whole file is machine-translated: a language model wrote it, and no native speaker has checked it.</translatorcomment>
        <translation>机器翻译</translation>
    </message>
</context>
<context>
    <name>MenuEntry</name>
    <message>
        <source>Espalier is now in the desktop&apos;s menu. To take it out, delete %1.</source>
        <translation>Espalier 已加入桌面菜单。如需移除，请删除 %1。</translation>
    </message>
</context>
<context>
    <name>PlotCommand</name>
    <message>
        <source>Draws one metric of some runs into a file. It needs no display.</source>
        <translation>将若干运行的一个指标绘制到文件中，无需显示器。</translation>
    </message>
    <message>
        <source>Runs or sweeps.</source>
        <translation>运行或参数搜索。</translation>
    </message>
    <message>
        <source>The workspace&apos;s folder.</source>
        <translation>工作区的文件夹。</translation>
    </message>
    <message>
        <source>The metric.</source>
        <translation>指标。</translation>
    </message>
    <message>
        <source>A file that ends in .svg, .pdf or .png.</source>
        <translation>以 .svg、.pdf 或 .png 结尾的文件。</translation>
    </message>
    <message>
        <source>Replace an existing file.</source>
        <translation>替换已有的文件。</translation>
    </message>
    <message>
        <source>Only the runs that match; without RUN, of all runs.</source>
        <translation>仅限匹配的运行；未给出 RUN 时从所有运行中选取。</translation>
    </message>
    <message>
        <source>Draw the runs that share this setting&apos;s value as one curve; may be repeated.</source>
        <translation>将此设置取值相同的运行绘为一条曲线；可重复给出。</translation>
    </message>
    <message>
        <source>Draw the runs that differ only in their seed as one curve.</source>
        <translation>将仅种子不同的运行绘为一条曲线。</translation>
    </message>
    <message>
        <source>For groups: ci, std, sem, median or iqm.</source>
        <translation>用于分组：ci、std、sem、median 或 iqm。</translation>
    </message>
    <message>
        <source>From 0 to 0.99.</source>
        <translation>从 0 到 0.99。</translation>
    </message>
    <message>
        <source>steps, updates, seconds or clock.</source>
        <translation>steps、updates、seconds 或 clock。</translation>
    </message>
    <message>
        <source>Leave out: %1</source>
        <translation>省略：%1</translation>
    </message>
    <message>
        <source>Give runs, a metric and a file, as in: espalier plot RUN --key eval/return --out figure.pdf</source>
        <translation>请给出运行、指标和文件，例如：espalier plot RUN --key eval/return --out figure.pdf</translation>
    </message>
    <message>
        <source>None of these runs has a point to draw on this axis.</source>
        <translation>这些运行在此坐标轴上都没有可绘制的点。</translation>
    </message>
</context>
<context>
    <name>Predictions</name>
    <message>
        <source>Under each picture: the prediction, then the truth.</source>
        <translation>每张图片下方：先是预测值，后是真实值。</translation>
    </message>
    <message>
        <source>Prediction</source>
        <translation>预测值</translation>
    </message>
    <message>
        <source>Truth</source>
        <translation>真实值</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
</context>
<context>
    <name>Presentation</name>
    <message>
        <source>Side branch · ends at %1</source>
        <translation>旁支 · 止于 %1</translation>
    </message>
    <message>
        <source>Queued · waiting for a slot on %1</source>
        <translation>排队中 · 等待 %1 的槽位</translation>
    </message>
    <message>
        <source>Saving and stopping</source>
        <translation>正在保存并停止</translation>
    </message>
    <message>
        <source>Running · %1</source>
        <translation>训练中 · %1</translation>
    </message>
    <message>
        <source>Running · %1 · %2 left</source>
        <translation>训练中 · %1 · 剩余 %2</translation>
    </message>
    <message>
        <source>Stopped at %1</source>
        <translation>已停止于 %1</translation>
    </message>
    <message>
        <source>Interrupted · resumes from %1</source>
        <translation>已中断 · 可从 %1 继续</translation>
    </message>
    <message>
        <source>Failed · %1</source>
        <translation>已失败 · %1</translation>
    </message>
    <message>
        <source>Archived · %1</source>
        <translation>已归档 · %1</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>%1 running</source>
        <translation>%1 个训练中</translation>
    </message>
    <message>
        <source>%1 queued</source>
        <translation>%1 个排队中</translation>
    </message>
    <message>
        <source>Nothing is training</source>
        <translation>当前没有训练</translation>
    </message>
    <message>
        <source>only the first %1 runs are drawn</source>
        <translation>仅绘制前 %1 个运行</translation>
    </message>
    <message>
        <source>reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>%1 · %2 of %3 used</source>
        <translation>%1 · 已用 %2/%3</translation>
    </message>
    <message>
        <source>no GPU</source>
        <translation>无 GPU</translation>
    </message>
    <message>
        <source>workspace %1 · %2 free</source>
        <translation>工作区 %1 · 可用 %2</translation>
    </message>
    <message>
        <source>Stopping · %1</source>
        <translation>正在停止 · %1</translation>
    </message>
    <message>
        <source>Queued · %1</source>
        <translation>排队中 · %1</translation>
    </message>
    <message>
        <source>Diverged</source>
        <translation>已发散</translation>
    </message>
    <message>
        <source>Stalled</source>
        <translation>已停滞</translation>
    </message>
    <message>
        <source>Disk filling</source>
        <translation>磁盘将满</translation>
    </message>
    <message>
        <source>Dropped at %1</source>
        <translation>淘汰于 %1</translation>
    </message>
    <message>
        <source>Waiting at %1</source>
        <translation>等待于 %1</translation>
    </message>
    <message>
        <source>Finished · %1</source>
        <translation>已完成 · %1</translation>
    </message>
    <message>
        <source>Finished early · %1</source>
        <translation>提前完成 · %1</translation>
    </message>
    <message>
        <source>1 step</source>
        <translation>1 步</translation>
    </message>
    <message>
        <source>%1 steps</source>
        <translation>%1 步</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步</translation>
    </message>
    <message>
        <source>Trained for</source>
        <translation>训练时长</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>参数搜索</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>配方</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>deleting the selection would free %1</source>
        <translation>删除所选项将释放 %1</translation>
    </message>
</context>
<context>
    <name>QApplication</name>
    <message>
        <source>Espalier: version control for training.</source>
        <translation>Espalier：训练的版本控制。</translation>
    </message>
    <message>
        <source>The workspace&apos;s folder; else $ESPALIER_WORKSPACE, else espalier in the XDG data folder.</source>
        <translation>工作区的文件夹；否则为 $ESPALIER_WORKSPACE，再否则为 XDG 数据文件夹中的 espalier。</translation>
    </message>
    <message>
        <source>light or dark; else as in the preferences.</source>
        <translation>light 或 dark；否则依照首选项。</translation>
    </message>
    <message>
        <source>Resumes this run; may be repeated.</source>
        <translation>继续此运行；可重复指定。</translation>
    </message>
    <message>
        <source>Adds Espalier to the desktop&apos;s menu, and exits.</source>
        <translation>将 Espalier 加入桌面菜单，然后退出。</translation>
    </message>
    <message>
        <source>There is no display to open a window on, so connect with ssh -X, or work in a terminal with espalier-cli.</source>
        <translation>没有可用于打开窗口的显示环境，请用 ssh -X 连接，或在终端中使用 espalier-cli。</translation>
    </message>
    <message>
        <source>To draw a figure without a window, see: espalier plot --help</source>
        <translation>不开窗口绘制插图，请见：espalier plot --help</translation>
    </message>
</context>
<context>
    <name>ShownRun</name>
    <message>
        <source>Failed at step %1: %2</source>
        <translation>在第 %1 步失败：%2</translation>
    </message>
    <message>
        <source>Interrupted at step %1</source>
        <translation>在第 %1 步中断</translation>
    </message>
    <message>
        <source>Damaged</source>
        <translation>已损坏</translation>
    </message>
    <message>
        <source>The state was not finite, and was not saved</source>
        <translation>状态含非有限值，未保存</translation>
    </message>
    <message>
        <source>Interrupted: what came after this was not saved</source>
        <translation>已中断：此后的内容未保存</translation>
    </message>
    <message>
        <source>side branch</source>
        <translation>旁支</translation>
    </message>
    <message>
        <source>weights only</source>
        <translation>仅权重</translation>
    </message>
    <message>
        <source>only %1</source>
        <translation>仅 %1</translation>
    </message>
    <message>
        <source>not exact</source>
        <translation>不精确</translation>
    </message>
    <message>
        <source>unchanged</source>
        <translation>未更改</translation>
    </message>
    <message>
        <source>The middle is left out here. &apos;espalier-cli log&apos; prints it.</source>
        <translation>此处省略了中间部分。可用“espalier-cli log”输出。</translation>
    </message>
</context>
<context>
    <name>Timeline</name>
    <message>
        <source>Checkpoint at %1</source>
        <translation>第 %1 步的检查点</translation>
    </message>
    <message numerus="yes">
        <source>%n checkpoints from %1 to %2. Click to zoom in.</source>
        <translation>
            <numerusform>从 %1 到 %2 的 %n 个检查点。点击以放大。</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Unit</name>
    <message>
        <source>steps</source>
        <translation>步</translation>
    </message>
    <message>
        <source>off</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>Words</name>
    <message>
        <source>In another workspace</source>
        <translation>在另一个工作区中</translation>
    </message>
    <message>
        <source>It is saving, to give way.</source>
        <translation>正在保存，以便让位。</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
</context>
<context>
    <name>espalier::Actions</name>
    <message>
        <source>No workspace is open.</source>
        <translation>没有打开的工作区。</translation>
    </message>
    <message>
        <source>The workspace is read-only.</source>
        <translation>工作区是只读的。</translation>
    </message>
    <message>
        <source>No plot is in view.</source>
        <translation>没有可见的图表。</translation>
    </message>
    <message>
        <source>Nothing was deleted in the last minute.</source>
        <translation>最近一分钟内没有删除任何内容。</translation>
    </message>
    <message>
        <source>Select a run first.</source>
        <translation>请先选择一个运行。</translation>
    </message>
    <message>
        <source>This run needs a newer version of Espalier.</source>
        <translation>此运行需要较新版本的 Espalier。</translation>
    </message>
    <message>
        <source>Select a single run for this.</source>
        <translation>此操作需要只选择一个运行。</translation>
    </message>
    <message>
        <source>This run is not training.</source>
        <translation>此运行不在训练中。</translation>
    </message>
    <message>
        <source>None of these runs is training.</source>
        <translation>这些运行都不在训练中。</translation>
    </message>
    <message>
        <source>This run is training. Stop it first.</source>
        <translation>此运行正在训练。请先停止。</translation>
    </message>
    <message>
        <source>Some of these runs are training. Stop them first.</source>
        <translation>其中一些运行正在训练。请先停止。</translation>
    </message>
    <message>
        <source>This run has no checkpoint yet.</source>
        <translation>此运行还没有检查点。</translation>
    </message>
    <message>
        <source>Click a checkpoint on the timeline first.</source>
        <translation>请先在时间线上点击一个检查点。</translation>
    </message>
    <message>
        <source>This checkpoint is damaged.</source>
        <translation>此检查点已损坏。</translation>
    </message>
    <message>
        <source>It is saving and stopping.</source>
        <translation>它正在保存并停止。</translation>
    </message>
    <message>
        <source>None of these runs has stopped short of its end.</source>
        <translation>这些运行都没有中途停止。</translation>
    </message>
    <message>
        <source>This run has no built-in environment to draw.</source>
        <translation>此运行没有可绘制的内置环境。</translation>
    </message>
    <message>
        <source>No fork is keeping this checkpoint.</source>
        <translation>没有分叉在保留此检查点。</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>归档</translation>
    </message>
    <message>
        <source>Unarchive</source>
        <translation>取消归档</translation>
    </message>
    <message>
        <source>Start…</source>
        <translation>开始…</translation>
    </message>
    <message>
        <source>Train a new run from a recipe</source>
        <translation>按配方训练一个新的运行</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Train this recipe as it is</source>
        <translation>按原样训练此配方</translation>
    </message>
    <message>
        <source>Change settings…</source>
        <translation>更改设置…</translation>
    </message>
    <message>
        <source>See and change the recipe&apos;s settings first</source>
        <translation>先查看并更改配方的设置</translation>
    </message>
    <message>
        <source>Start from its settings…</source>
        <translation>以其设置开始…</translation>
    </message>
    <message>
        <source>Train a new run from fresh weights, with this run&apos;s settings</source>
        <translation>使用此运行的设置，从全新的权重训练一个新的运行</translation>
    </message>
    <message>
        <source>Open your own script…</source>
        <translation>打开自己的脚本…</translation>
    </message>
    <message>
        <source>Train a Python script or a recipe file</source>
        <translation>训练 Python 脚本或配方文件</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Save a checkpoint and stop</source>
        <translation>保存检查点并停止</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Continue from the newest checkpoint</source>
        <translation>从最新的检查点继续</translation>
    </message>
    <message>
        <source>Resume with changes…</source>
        <translation>更改后继续…</translation>
    </message>
    <message>
        <source>Continue with other settings, or on another device</source>
        <translation>使用其他设置或在其他设备上继续</translation>
    </message>
    <message>
        <source>Fork…</source>
        <translation>分叉…</translation>
    </message>
    <message>
        <source>Train a new run from the selected checkpoint, or else the newest</source>
        <translation>从所选检查点（未选则为最新的）训练一个新的运行</translation>
    </message>
    <message>
        <source>Checkpoint now</source>
        <translation>立即保存检查点</translation>
    </message>
    <message>
        <source>Save a checkpoint and keep training</source>
        <translation>保存检查点，训练不停止</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Write the selected checkpoint, or else the newest, to a file</source>
        <translation>将所选检查点（未选则为最新的）写入文件</translation>
    </message>
    <message>
        <source>Import a bundle…</source>
        <translation>导入运行包…</translation>
    </message>
    <message>
        <source>Add a run from another workspace</source>
        <translation>添加来自其他工作区的运行</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Give the run another name</source>
        <translation>为运行另取一个名称</translation>
    </message>
    <message>
        <source>Tags…</source>
        <translation>标签…</translation>
    </message>
    <message>
        <source>Add or remove tags</source>
        <translation>添加或移除标签</translation>
    </message>
    <message>
        <source>An archived run is kept, but not listed</source>
        <translation>已归档的运行会保留，但不会列出</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Forks are not affected. It can be undone for a minute</source>
        <translation>分叉不受影响。一分钟内可以撤销</translation>
    </message>
    <message>
        <source>Undo deletion</source>
        <translation>撤销删除</translation>
    </message>
    <message>
        <source>Bring back the runs that were deleted last</source>
        <translation>找回最近删除的运行</translation>
    </message>
    <message>
        <source>Resume here</source>
        <translation>从此处继续</translation>
    </message>
    <message>
        <source>Continue the run from this checkpoint. What came after it is kept as a side branch</source>
        <translation>从此检查点继续该运行。其后的内容保留为旁支</translation>
    </message>
    <message>
        <source>Fork here…</source>
        <translation>从此处分叉…</translation>
    </message>
    <message>
        <source>Train a new run from this checkpoint</source>
        <translation>从此检查点训练一个新的运行</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>观看</translation>
    </message>
    <message>
        <source>Play an episode from this checkpoint</source>
        <translation>用此检查点播放一个回合</translation>
    </message>
    <message>
        <source>A pinned checkpoint is never pruned</source>
        <translation>已固定的检查点永远不会被清理</translation>
    </message>
    <message>
        <source>Release fork point</source>
        <translation>释放分叉点</translation>
    </message>
    <message>
        <source>Stop keeping this checkpoint for the forks that start here</source>
        <translation>不再为从此处开始的分叉保留此检查点</translation>
    </message>
    <message>
        <source>Sweep…</source>
        <translation>参数搜索…</translation>
    </message>
    <message>
        <source>Train many runs, to search for good settings</source>
        <translation>训练多个运行，以寻找好的设置</translation>
    </message>
    <message>
        <source>Open a sweep file…</source>
        <translation>打开参数搜索文件…</translation>
    </message>
    <message>
        <source>Start the sweep that a TOML file describes</source>
        <translation>开始 TOML 文件所描述的参数搜索</translation>
    </message>
    <message>
        <source>Fork many…</source>
        <translation>批量分叉…</translation>
    </message>
    <message>
        <source>Train a fork for each of several values and seeds</source>
        <translation>为多个值和种子各训练一个分叉</translation>
    </message>
    <message>
        <source>Go to this step…</source>
        <translation>转到此步…</translation>
    </message>
    <message>
        <source>Replay to any step, to fork, export or watch from there</source>
        <translation>重放到任意一步，以便从那里分叉、导出或观看</translation>
    </message>
    <message>
        <source>Look closer…</source>
        <translation>特写…</translation>
    </message>
    <message>
        <source>Replay the range in view, and record every iteration</source>
        <translation>重放可见范围，并记录每次迭代</translation>
    </message>
    <message>
        <source>Verify…</source>
        <translation>校验…</translation>
    </message>
    <message>
        <source>Replay between the checkpoints, and compare</source>
        <translation>在各检查点之间重放并比较</translation>
    </message>
    <message>
        <source>Save plot&apos;s data as CSV…</source>
        <translation>将图表数据保存为 CSV…</translation>
    </message>
    <message>
        <source>Every recorded point of the runs that are shown</source>
        <translation>所显示运行的每个已记录的点</translation>
    </message>
    <message>
        <source>Toggle favourite</source>
        <translation>切换收藏</translation>
    </message>
    <message>
        <source>Favourite plots come first</source>
        <translation>收藏的图表排在前面</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Show all and follow</source>
        <translation>显示全部并跟随</translation>
    </message>
    <message>
        <source>Plots</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Filter runs</source>
        <translation>过滤运行</translation>
    </message>
    <message>
        <source>Find a metric</source>
        <translation>查找指标</translation>
    </message>
    <message>
        <source>Open a workspace…</source>
        <translation>打开工作区…</translation>
    </message>
    <message>
        <source>In a window of its own. An empty folder becomes a new one</source>
        <translation>在单独的窗口中打开。空文件夹将成为新的工作区</translation>
    </message>
    <message>
        <source>Preferences…</source>
        <translation>首选项…</translation>
    </message>
    <message>
        <source>About</source>
        <translation>关于</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Recent workspaces</source>
        <translation>最近的工作区</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Checkpoint</source>
        <translation>检查点(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Sync to another workspace…</source>
        <translation>同步到另一个工作区…</translation>
    </message>
    <message>
        <source>Copy to another workspace what it lacks</source>
        <translation>把另一个工作区缺少的内容复制过去</translation>
    </message>
    <message>
        <source>Add to the desktop&apos;s menu</source>
        <translation>加入桌面菜单</translation>
    </message>
    <message>
        <source>A close-up, or a run from another tool, can only be viewed.</source>
        <translation>特写或来自其他工具的运行只能查看。</translation>
    </message>
    <message>
        <source>This run is only recorded, so it has no state to go on from.</source>
        <translation>此运行仅被记录，因此没有可供继续的状态。</translation>
    </message>
    <message>
        <source>Import other tools&apos; runs…</source>
        <translation>导入其他工具的运行…</translation>
    </message>
    <message>
        <source>Add logs of TensorBoard, Lightning or MLflow, to plot beside new runs</source>
        <translation>添加 TensorBoard、Lightning 或 MLflow 的日志，以便与新的运行一同绘图</translation>
    </message>
    <message>
        <source>There is no sweep yet.</source>
        <translation>还没有参数搜索。</translation>
    </message>
    <message>
        <source>This run is about to resume.</source>
        <translation>此运行即将继续。</translation>
    </message>
    <message>
        <source>This run has raised no alert.</source>
        <translation>此运行未发出警报。</translation>
    </message>
    <message>
        <source>Move to a project…</source>
        <translation>移至项目…</translation>
    </message>
    <message>
        <source>A new name makes a new project</source>
        <translation>新名称将创建新项目</translation>
    </message>
    <message>
        <source>Prune…</source>
        <translation>清理…</translation>
    </message>
    <message>
        <source>Keep fewer of the selected runs&apos; checkpoints</source>
        <translation>减少所选运行保留的检查点</translation>
    </message>
    <message>
        <source>Show the newest sweep</source>
        <translation>显示最新的参数搜索</translation>
    </message>
    <message>
        <source>See which settings won, and stop or resume the sweep</source>
        <translation>查看哪些设置胜出，并停止或继续参数搜索</translation>
    </message>
    <message>
        <source>Train a new run from this point of the curve</source>
        <translation>从曲线上的这一点训练新的运行</translation>
    </message>
    <message>
        <source>Fork from before the trouble…</source>
        <translation>从出问题之前分叉…</translation>
    </message>
    <message>
        <source>Train a new run from the last checkpoint before this run&apos;s alert</source>
        <translation>从此运行发出警报前的最后一个检查点训练新的运行</translation>
    </message>
    <message>
        <source>Figure…</source>
        <translation>插图…</translation>
    </message>
    <message>
        <source>Set the axes of the plot that was last under the mouse, and save it as SVG, PDF or PNG</source>
        <translation>设置鼠标最后所指图表的坐标轴，并保存为 SVG、PDF 或 PNG</translation>
    </message>
    <message>
        <source>Fill the window with this plot</source>
        <translation>用此图表填满窗口</translation>
    </message>
    <message>
        <source>Escape goes back</source>
        <translation>按 Escape 返回</translation>
    </message>
    <message>
        <source>Study</source>
        <translation>研究</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Table of runs</source>
        <translation>运行表格</translation>
    </message>
    <message>
        <source>Show runs and projects</source>
        <translation>显示运行和项目</translation>
    </message>
    <message>
        <source>Show the timeline</source>
        <translation>显示时间线</translation>
    </message>
    <message>
        <source>Show details</source>
        <translation>显示详情</translation>
    </message>
    <message>
        <source>This run has no checkpoint left. Use Go to this step to replay one.</source>
        <translation>此运行已没有检查点。请用“转到此步”重放出一个。</translation>
    </message>
    <message>
        <source>This run does not wait in this machine&apos;s queue.</source>
        <translation>此运行不在本机的队列中等待。</translation>
    </message>
    <message>
        <source>Run now</source>
        <translation>立即运行</translation>
    </message>
    <message>
        <source>Have another run saved and queued again, so that this one trains at once</source>
        <translation>保存另一个运行并将其重新排队，让此运行立即训练</translation>
    </message>
</context>
<context>
    <name>espalier::ArrangementButton</name>
    <message>
        <source>Colour runs</source>
        <translation>运行着色</translation>
    </message>
    <message>
        <source>Group runs</source>
        <translation>运行分组</translation>
    </message>
    <message>
        <source>Colour</source>
        <translation>颜色</translation>
    </message>
    <message>
        <source>Groups have colours of their own.</source>
        <translation>分组有各自的颜色。</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Over seeds</source>
        <translation>跨种子</translation>
    </message>
    <message>
        <source>By %1</source>
        <translation>按 %1</translation>
    </message>
    <message>
        <source>Other settings</source>
        <translation>其他设置</translation>
    </message>
    <message>
        <source>No groups</source>
        <translation>不分组</translation>
    </message>
    <message>
        <source>Runs that differ only in their seed</source>
        <translation>仅种子不同的运行</translation>
    </message>
    <message>
        <source>By run, or by score if there are many</source>
        <translation>按运行，数量多时按得分</translation>
    </message>
    <message>
        <source>By run</source>
        <translation>按运行</translation>
    </message>
    <message>
        <source>By score</source>
        <translation>按得分</translation>
    </message>
</context>
<context>
    <name>espalier::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message numerus="yes">
        <source>and %n more lines</source>
        <translation>
            <numerusform>及另外 %n 行</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>espalier::CentralTabs</name>
    <message>
        <source>All settings</source>
        <translation>所有设置</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copies the table, with exact values, for a spreadsheet</source>
        <translation>复制含精确值的表格，供电子表格使用</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Plots</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>观看</translation>
    </message>
    <message>
        <source>Histograms</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>Study</source>
        <translation>研究</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
</context>
<context>
    <name>espalier::CloseController</name>
    <message>
        <source>Runs are still training</source>
        <translation>仍有运行在训练</translation>
    </message>
    <message>
        <source>In the background they go on exactly as they would here. The next window shows them, and can stop them.</source>
        <translation>在后台，它们会与在此处完全一样地继续。下次打开的窗口会显示它们，并可停止它们。</translation>
    </message>
    <message>
        <source>Save and stop</source>
        <translation>保存并停止</translation>
    </message>
    <message>
        <source>Keep training in the background</source>
        <translation>在后台继续训练</translation>
    </message>
    <message>
        <source>Saving the runs, and handing them to a background process…</source>
        <translation>正在保存运行，并移交给后台进程…</translation>
    </message>
    <message>
        <source>Interrupted by a crash or a shutdown: %1.</source>
        <translation>因崩溃或关机而中断：%1。</translation>
    </message>
    <message>
        <source>Stopped when the window closed: %1.</source>
        <translation>关闭窗口时已停止：%1。</translation>
    </message>
</context>
<context>
    <name>espalier::CollectionList</name>
    <message>
        <source>All runs</source>
        <translation>所有运行</translation>
    </message>
    <message>
        <source>%1 · sweep</source>
        <translation>%1 · 参数搜索</translation>
    </message>
    <message>
        <source>view</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Projects, sweeps and views</source>
        <translation>项目、参数搜索和视图</translation>
    </message>
    <message>
        <source>Delete this view</source>
        <translation>删除此视图</translation>
    </message>
    <message>
        <source>Projects</source>
        <translation>项目</translation>
    </message>
</context>
<context>
    <name>espalier::ColumnChooser</name>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>%1 (metric)</source>
        <translation>%1（指标）</translation>
    </message>
    <message>
        <source>Find a column</source>
        <translation>查找列</translation>
    </message>
    <message>
        <source>Those that differ</source>
        <translation>有差异的列</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>espalier::CompareTable</name>
    <message>
        <source>Comparison</source>
        <translation>比较</translation>
    </message>
</context>
<context>
    <name>espalier::DistributionView</name>
    <message>
        <source>There are no finite values.</source>
        <translation>没有有限的值。</translation>
    </message>
</context>
<context>
    <name>espalier::EngineClient</name>
    <message>
        <source>It came in a bundle. Resume it on its own, to see its command.</source>
        <translation>它来自运行包。请单独继续它，以查看其命令。</translation>
    </message>
</context>
<context>
    <name>espalier::EpisodePlayer</name>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Play against it</source>
        <translation>与它对战</translation>
    </message>
    <message>
        <source>Checkpoint to watch</source>
        <translation>要观看的检查点</translation>
    </message>
    <message>
        <source>Checkpoint to watch beside it</source>
        <translation>要并排观看的检查点</translation>
    </message>
    <message>
        <source>Step of the episode</source>
        <translation>回合中的步数</translation>
    </message>
    <message>
        <source>Speed ×%1</source>
        <translation>速度 ×%1</translation>
    </message>
    <message>
        <source>Seed of the episode</source>
        <translation>回合的种子</translation>
    </message>
    <message>
        <source>Click a column, or use the arrow keys. With an odd seed you begin.</source>
        <translation>点击一列，或使用方向键。种子为奇数时您先手。</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>种子</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Compare with</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>This run has no checkpoint yet.</source>
        <translation>此运行还没有检查点。</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>正在载入…</translation>
    </message>
    <message>
        <source>End the game</source>
        <translation>结束对局</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
</context>
<context>
    <name>espalier::EpisodeView</name>
    <message>
        <source>Episode</source>
        <translation>回合</translation>
    </message>
    <message>
        <source>ended at step %1 of %2</source>
        <translation>结束于第 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>step %1 of %2</source>
        <translation>第 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>return %1</source>
        <translation>回报 %1</translation>
    </message>
    <message>
        <source>the checkpoint wins</source>
        <translation>检查点获胜</translation>
    </message>
    <message>
        <source>the checkpoint loses</source>
        <translation>检查点落败</translation>
    </message>
    <message>
        <source>a draw</source>
        <translation>平局</translation>
    </message>
    <message>
        <source>move %1</source>
        <translation>第 %1 手</translation>
    </message>
    <message>
        <source>your move</source>
        <translation>轮到您了</translation>
    </message>
</context>
<context>
    <name>espalier::Exporter</name>
    <message>
        <source>Save %1</source>
        <translation>保存 %1</translation>
    </message>
    <message>
        <source>Save the table</source>
        <translation>保存表格</translation>
    </message>
    <message>
        <source>table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Export step %1</source>
        <translation>导出第 %1 步</translation>
    </message>
    <message numerus="yes">
        <source>Export %n runs</source>
        <translation>
            <numerusform>导出 %n 个运行</numerusform>
        </translation>
    </message>
    <message>
        <source>Each run is written into the folder under its name. No file is replaced.</source>
        <translation>每个运行以其名称写入该文件夹。不会替换任何文件。</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Best checkpoint</source>
        <translation>最佳检查点</translation>
    </message>
    <message>
        <source>Otherwise the newest.</source>
        <translation>否则使用最新的。</translation>
    </message>
    <message>
        <source>Choose a folder.</source>
        <translation>请选择文件夹。</translation>
    </message>
    <message>
        <source>Wrote %1.</source>
        <translation>已写入 %1。</translation>
    </message>
    <message>
        <source>Wrote %1, but see these runs:</source>
        <translation>已写入 %1，但请留意这些运行：</translation>
    </message>
    <message>
        <source>Replace %1?</source>
        <translation>替换 %1？</translation>
    </message>
    <message>
        <source>It exists already.</source>
        <translation>它已存在。</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
</context>
<context>
    <name>espalier::FigureDialog</name>
    <message>
        <source>Figure of %1</source>
        <translation>%1 的插图</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Save as SVG, PDF or PNG…</source>
        <translation>保存为 SVG、PDF 或 PNG…</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>自动</translation>
    </message>
</context>
<context>
    <name>espalier::FilterField</name>
    <message>
        <source>Filter: name, tag:paper, lr &lt; 1e-3</source>
        <translation>筛选：名称、tag:paper、lr &lt; 1e-3</translation>
    </message>
    <message>
        <source>All terms must hold. A minus sign before one reverses it.
A word: in the name, tags or notes
lr &lt; 1e-3, eval/return &gt; 400, step &gt;= 50k
state:failed, tag:paper, project:drones, sweep:search
is:fork, is:branch, is:archived, is:troubled</source>
        <translation>所有条件都须满足。条件前加减号表示取反。
单词：匹配名称、标签或备注
lr &lt; 1e-3, eval/return &gt; 400, step &gt;= 50k
state:failed, tag:paper, project:drones, sweep:search
is:fork, is:branch, is:archived, is:troubled</translation>
    </message>
    <message>
        <source>No run matches.</source>
        <translation>没有匹配的运行。</translation>
    </message>
    <message>
        <source>No run is listed here.</source>
        <translation>这里没有运行。</translation>
    </message>
    <message>
        <source>All runs are archived. Type is:archived to list them.</source>
        <translation>所有运行均已归档。输入 is:archived 可列出它们。</translation>
    </message>
</context>
<context>
    <name>espalier::Gallery</name>
    <message>
        <source>step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1（第 %2 步）</translation>
    </message>
    <message>
        <source>Logged text</source>
        <translation>记录的文本</translation>
    </message>
    <message>
        <source>What to show</source>
        <translation>显示内容</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Step on show</source>
        <translation>显示的步数</translation>
    </message>
    <message>
        <source>Time in the video</source>
        <translation>视频中的时间</translation>
    </message>
    <message>
        <source>Nothing to watch. Logged pictures, videos, texts and histograms show here.</source>
        <translation>没有可观看的内容。记录的图片、视频、文本和直方图会显示在这里。</translation>
    </message>
</context>
<context>
    <name>espalier::GroupsPage</name>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>last, best or a step</source>
        <translation>last、best 或某一步</translation>
    </message>
    <message>
        <source>At</source>
        <translation>取值于</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Only the first %1 groups are listed here. A copy has all.</source>
        <translation>这里只列出前 %1 个分组。复制的内容包含全部。</translation>
    </message>
</context>
<context>
    <name>espalier::Inspector</name>
    <message>
        <source>%1 runs</source>
        <translation>%1 个运行</translation>
    </message>
    <message>
        <source>The Compare tab shows how they differ.</source>
        <translation>“比较”选项卡显示它们的差异。</translation>
    </message>
    <message>
        <source>It needs a newer Espalier.</source>
        <translation>它需要较新版本的 Espalier。</translation>
    </message>
    <message>
        <source>Checkpoint at %1</source>
        <translation>第 %1 步的检查点</translation>
    </message>
    <message>
        <source>%1 · saved %2</source>
        <translation>%1 · %2保存</translation>
    </message>
    <message>
        <source>Its data is damaged. &apos;espalier-cli check&apos; names the files.</source>
        <translation>其数据已损坏。“espalier-cli check”可列出相关文件。</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>已失败</translation>
    </message>
    <message>
        <source>Resume or fork from its checkpoint at %1.</source>
        <translation>可从第 %1 步的检查点继续或分叉。</translation>
    </message>
    <message>
        <source>It has no checkpoint, so Resume starts it again.</source>
        <translation>它没有检查点，因此“继续”会从头开始。</translation>
    </message>
    <message>
        <source>The process that trained it ended without saving.</source>
        <translation>训练它的进程未保存就结束了。</translation>
    </message>
    <message>
        <source>The Log tab has the traceback.</source>
        <translation>“日志”选项卡中有调用栈。</translation>
    </message>
    <message>
        <source>none yet</source>
        <translation>暂无</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Updates</source>
        <translation>更新次数</translation>
    </message>
    <message>
        <source>Trained for</source>
        <translation>训练用时</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>配方</translation>
    </message>
    <message>
        <source>Weights from</source>
        <translation>权重来自</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1（第 %2 步）</translation>
    </message>
    <message>
        <source>Not exact</source>
        <translation>不精确</translation>
    </message>
    <message>
        <source>from %1: %2</source>
        <translation>自 %1 起：%2</translation>
    </message>
    <message>
        <source>not evaluated here</source>
        <translation>此处未评估</translation>
    </message>
    <message>
        <source>Kept because</source>
        <translation>保留原因</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>%1 (%2 its own)</source>
        <translation>%1（独占 %2）</translation>
    </message>
    <message>
        <source>%1 bytes</source>
        <translation>%1 字节</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>as exact as the script</source>
        <translation>精确程度取决于脚本</translation>
    </message>
    <message>
        <source>bit-exact on this machine</source>
        <translation>在本机上逐位精确</translation>
    </message>
    <message>
        <source>not exact: %1</source>
        <translation>不精确：%1</translation>
    </message>
    <message>
        <source>Digest</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>it is recent</source>
        <translation>较新</translation>
    </message>
    <message>
        <source>it is among the best</source>
        <translation>属于最佳之列</translation>
    </message>
    <message>
        <source>it is a milestone</source>
        <translation>是里程碑</translation>
    </message>
    <message>
        <source>it marks older history</source>
        <translation>代表较早的历史</translation>
    </message>
    <message>
        <source>it is pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>%1 forks start here</source>
        <translation>%1 个分叉始于此处</translation>
    </message>
    <message>
        <source>a fork starts here</source>
        <translation>有分叉始于此处</translation>
    </message>
    <message>
        <source>only while selected</source>
        <translation>仅在选中期间</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>It is only recorded, and cannot be resumed. %1</source>
        <translation>它仅被记录，无法继续。%1</translation>
    </message>
    <message>
        <source>dropped</source>
        <translation>已淘汰</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Deleting frees</source>
        <translation>删除可释放</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>参数搜索</translation>
    </message>
    <message>
        <source>Forked from</source>
        <translation>分叉自</translation>
    </message>
    <message>
        <source>%1, on %2</source>
        <translation>%1，在 %2 上</translation>
    </message>
</context>
<context>
    <name>espalier::JobDialog</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>espalier::LaunchDialog</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>This sets the shape of the saved state, so only a new run can change it.</source>
        <translation>它决定已保存状态的形状，因此只有新的运行才能更改。</translation>
    </message>
    <message>
        <source>It will not go on exactly: %1.</source>
        <translation>无法精确地继续：%1。</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>slurm · a job on the cluster</source>
        <translation>slurm · 集群上的作业</translation>
    </message>
    <message>
        <source>Test a resume</source>
        <translation>测试继续</translation>
    </message>
    <message>
        <source>Trains a few steps straight and again through a resume, and names what the resume loses.</source>
        <translation>先不间断地训练几步，再经过一次继续训练，并指出继续时丢失的内容。</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>ssh · another machine</source>
        <translation>ssh · 另一台机器</translation>
    </message>
</context>
<context>
    <name>espalier::Launcher</name>
    <message>
        <source>Open a script or a recipe</source>
        <translation>打开脚本或配方</translation>
    </message>
    <message>
        <source>Scripts and recipes (*.py *.toml)</source>
        <translation>脚本和配方 (*.py *.toml)</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>Run code from elsewhere?</source>
        <translation>执行来自别处的代码？</translation>
    </message>
    <message>
        <source>To read its source first, use Export.</source>
        <translation>如需先阅读其源代码，请使用“导出”。</translation>
    </message>
    <message>
        <source>Run it</source>
        <translation>执行</translation>
    </message>
    <message>
        <source>Nothing was run.</source>
        <translation>未执行任何内容。</translation>
    </message>
    <message>
        <source>Checking the script…</source>
        <translation>正在检查脚本…</translation>
    </message>
    <message>
        <source>Asking the script for its settings…</source>
        <translation>正在向脚本查询其设置…</translation>
    </message>
    <message>
        <source>Looking at the inputs…</source>
        <translation>正在检查输入…</translation>
    </message>
    <message>
        <source>Take only weights, and start all else fresh at step 0</source>
        <translation>只取权重，其余一切从第 0 步重新开始</translation>
    </message>
    <message>
        <source>auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>auto · GPU if it pays</source>
        <translation>自动 · 划算时使用 GPU</translation>
    </message>
    <message>
        <source>auto · cpu (no GPU)</source>
        <translation>自动 · cpu（无 GPU）</translation>
    </message>
    <message>
        <source>as before · %1</source>
        <translation>同前 · %1</translation>
    </message>
    <message>
        <source>Start a run</source>
        <translation>开始运行</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>配方</translation>
    </message>
    <message>
        <source>Open a script or a recipe…</source>
        <translation>打开脚本或配方…</translation>
    </message>
    <message>
        <source>Start a run with the settings of %1</source>
        <translation>以 %1 的设置开始运行</translation>
    </message>
    <message>
        <source>Fork %1 at step %2</source>
        <translation>在第 %2 步分叉 %1</translation>
    </message>
    <message>
        <source>Fork</source>
        <translation>分叉</translation>
    </message>
    <message>
        <source>Fork %1 many times at step %2</source>
        <translation>在第 %2 步批量分叉 %1</translation>
    </message>
    <message>
        <source>One fork for each value and each seed. Without values, only the seeds differ.</source>
        <translation>每个值与每个种子各对应一个分叉。不给出值时，只有种子不同。</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>With commas between them, or semicolons.</source>
        <translation>以逗号或分号分隔。</translation>
    </message>
    <message>
        <source>Seeds</source>
        <translation>种子数</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Resume %1 at step %2</source>
        <translation>从第 %2 步继续 %1</translation>
    </message>
    <message>
        <source>Give %1 more steps, from step %2</source>
        <translation>从第 %2 步起为 %1 增加步数</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Training a few steps straight, and again through a resume…</source>
        <translation>正在不间断地训练几步，再经过一次继续训练…</translation>
    </message>
</context>
<context>
    <name>espalier::LineDialog</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
</context>
<context>
    <name>espalier::LiveSettingsPanel</name>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Keeps %1 of %2 checkpoints · %3</source>
        <translation>保留 %2 个检查点中的 %1 个 · %3</translation>
    </message>
    <message>
        <source>This deletes %1 of its %2 checkpoints, crossed out on the timeline, and frees %3.</source>
        <translation>这将删除其 %2 个检查点中的 %1 个（已在时间线上划掉），并释放 %3。</translation>
    </message>
    <message>
        <source>This change has not been applied yet.</source>
        <translation>此更改尚未应用。</translation>
    </message>
    <message>
        <source>No checkpoint yet</source>
        <translation>还没有检查点</translation>
    </message>
</context>
<context>
    <name>espalier::MainWindow</name>
    <message>
        <source>Saving and stopping this window&apos;s runs…</source>
        <translation>正在保存并停止此窗口的运行…</translation>
    </message>
    <message>
        <source>Open a workspace</source>
        <translation>打开工作区</translation>
    </message>
    <message>
        <source>Espalier %1: version control for training. Free software under the GNU GPL, version 3 or later, with no warranty.</source>
        <translation>Espalier %1：训练的版本控制。依据 GNU GPL 第 3 版或更高版本发布的自由软件，不提供任何担保。</translation>
    </message>
    <message>
        <source>Restart and resume</source>
        <translation>重启并继续</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Resume all</source>
        <translation>全部继续</translation>
    </message>
    <message>
        <source>The run that you asked for is listed now.</source>
        <translation>您请求的运行现已列出。</translation>
    </message>
    <message>
        <source>Show it</source>
        <translation>显示</translation>
    </message>
</context>
<context>
    <name>espalier::MarkLegend</name>
    <message>
        <source>Among the best</source>
        <translation>属于最佳之列</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>Goes at the next save, unless you pin it</source>
        <translation>若不固定，将在下次保存时清理</translation>
    </message>
    <message>
        <source>Pruned: only its score and digest are left</source>
        <translation>已清理：只留下得分和摘要</translation>
    </message>
    <message>
        <source>The new policy would delete it</source>
        <translation>新的保留规则会删除它</translation>
    </message>
    <message>
        <source>interrupted</source>
        <translation>已中断</translation>
    </message>
    <message>
        <source>pruned</source>
        <translation>已清理</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>pruned next</source>
        <translation>下一个被清理</translation>
    </message>
</context>
<context>
    <name>espalier::MetricPlot</name>
    <message>
        <source>not finite</source>
        <translation>非有限值</translation>
    </message>
    <message>
        <source>No points yet</source>
        <translation>还没有数据点</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 至 %2</translation>
    </message>
    <message>
        <source>n = %1</source>
        <translation>n = %1</translation>
    </message>
    <message>
        <source>Favourites come first</source>
        <translation>收藏的排在前面</translation>
    </message>
    <message>
        <source>unsmoothed %1</source>
        <translation>未平滑 %1</translation>
    </message>
    <message>
        <source>Set its axes, or save it as a figure</source>
        <translation>设置坐标轴，或保存为插图</translation>
    </message>
    <message>
        <source>Fill the window with it, or go back</source>
        <translation>用它填满窗口，或返回</translation>
    </message>
    <message>
        <source>at %1</source>
        <translation>位于 %1</translation>
    </message>
    <message>
        <source>y is fixed</source>
        <translation>y 轴已固定</translation>
    </message>
</context>
<context>
    <name>espalier::NotesPanel</name>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Tags, with commas between</source>
        <translation>标签，以逗号分隔</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
</context>
<context>
    <name>espalier::Operations</name>
    <message>
        <source>Import a bundle</source>
        <translation>导入运行包</translation>
    </message>
    <message>
        <source>Bundles (*.espalier)</source>
        <translation>运行包 (*.espalier)</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>Sync to another workspace</source>
        <translation>同步到另一个工作区</translation>
    </message>
    <message>
        <source>It gets what it lacks, and nothing there is overwritten. A run that was continued on both sides becomes two branches.</source>
        <translation>它会得到所缺的内容，那边的任何内容都不会被覆盖。在两边都继续过的运行会成为两个分支。</translation>
    </message>
    <message>
        <source>Sync</source>
        <translation>同步</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>Results only</source>
        <translation>仅结果</translation>
    </message>
    <message>
        <source>Without the checkpoints&apos; data.</source>
        <translation>不含检查点的数据。</translation>
    </message>
    <message>
        <source>Undelete</source>
        <translation>恢复已删除项</translation>
    </message>
    <message>
        <source>Also what has been deleted or pruned there.</source>
        <translation>也包括在那边已删除或清理的内容。</translation>
    </message>
    <message>
        <source>Import the logs of TensorBoard, Lightning or MLflow</source>
        <translation>导入 TensorBoard、Lightning 或 MLflow 的日志</translation>
    </message>
    <message numerus="yes">
        <source>Prune %n runs</source>
        <translation>
            <numerusform>清理 %n 个运行</numerusform>
        </translation>
    </message>
    <message>
        <source>These become the runs&apos; own settings, without milestones or older checkpoints. The newest checkpoint, pinned ones and those that forks start from always stay.</source>
        <translation>这些将成为各运行自己的设置，不再保留里程碑和较早的检查点。最新的、已固定的以及作为分叉起点的检查点始终保留。</translation>
    </message>
    <message>
        <source>Prune</source>
        <translation>清理</translation>
    </message>
    <message numerus="yes">
        <source>This deletes %n checkpoints, and frees %1.</source>
        <translation>
            <numerusform>这将删除 %n 个检查点，释放 %1。</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Deleted %n checkpoints, and freed %1.</source>
        <translation>
            <numerusform>已删除 %n 个检查点，释放了 %1。</numerusform>
        </translation>
    </message>
    <message>
        <source>A folder, or an address such as ssh://box/~/espalier.</source>
        <translation>一个文件夹，或形如 ssh://box/~/espalier 的地址。</translation>
    </message>
    <message>
        <source>Install Espalier there?</source>
        <translation>要在那里安装 Espalier 吗？</translation>
    </message>
    <message>
        <source>Install</source>
        <translation>安装</translation>
    </message>
</context>
<context>
    <name>espalier::ParallelCoordinates</name>
    <message>
        <source>Parallel coordinates</source>
        <translation>平行坐标</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Drag along the axis to pick a range. Click it to clear the range.</source>
        <translation>沿坐标轴拖动以选取范围。单击可清除范围。</translation>
    </message>
</context>
<context>
    <name>espalier::PictureView</name>
    <message>
        <source>This picture cannot be decoded.</source>
        <translation>无法解码此图片。</translation>
    </message>
</context>
<context>
    <name>espalier::PlotGrid</name>
    <message>
        <source>Plots</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>No metrics yet</source>
        <translation>还没有指标</translation>
    </message>
    <message>
        <source>No metric matches</source>
        <translation>没有匹配的指标</translation>
    </message>
</context>
<context>
    <name>espalier::PlotsPage</name>
    <message>
        <source>Find metric</source>
        <translation>查找指标</translation>
    </message>
    <message>
        <source>Horizontal axis</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>Log y</source>
        <translation>y 取对数</translation>
    </message>
    <message>
        <source>Smooth</source>
        <translation>平滑</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>平滑</translation>
    </message>
    <message>
        <source>Values at or below zero are left out.</source>
        <translation>小于或等于零的值不显示。</translation>
    </message>
    <message>
        <source>Smoothing %1. The band behind the line always spans the lowest and highest values.</source>
        <translation>平滑 %1。曲线后的色带始终覆盖最低值到最高值。</translation>
    </message>
    <message>
        <source>X: %1</source>
        <translation>X：%1</translation>
    </message>
</context>
<context>
    <name>espalier::PreferencesDialog</name>
    <message>
        <source>Preferences</source>
        <translation>首选项</translation>
    </message>
    <message>
        <source>As the desktop</source>
        <translation>跟随桌面</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Language, from the next start</source>
        <translation>语言（下次启动时生效）</translation>
    </message>
    <message>
        <source>Refreshes a second</source>
        <translation>每秒刷新次数</translation>
    </message>
    <message>
        <source>How often live runs are drawn.</source>
        <translation>训练中的运行的绘制频率。</translation>
    </message>
    <message>
        <source>Slots on %1</source>
        <translation>%1 上的槽位</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Notify of ends and alerts</source>
        <translation>结束和警报时通知</translation>
    </message>
    <message>
        <source>A shell command for each run that finishes, fails or raises an alert, also with no window open. It gets the facts as JSON on its input.</source>
        <translation>每当运行完成、失败或发出警报时执行的 shell 命令，窗口未打开时也会执行。它从标准输入获得 JSON 格式的信息。</translation>
    </message>
    <message>
        <source>Then run</source>
        <translation>随后执行</translation>
    </message>
    <message>
        <source>How many runs, or on the CPU threads, may train on it at once.</source>
        <translation>此设备上可同时训练多少个运行（在 CPU 上为线程数）。</translation>
    </message>
</context>
<context>
    <name>espalier::QueuePanel</name>
    <message>
        <source>Queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Run now</source>
        <translation>立即运行</translation>
    </message>
    <message>
        <source>Move to the front</source>
        <translation>移到最前</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下移</translation>
    </message>
</context>
<context>
    <name>espalier::Readout</name>
    <message>
        <source>%1 more</source>
        <translation>另有 %1 个</translation>
    </message>
</context>
<context>
    <name>espalier::RemoteForm</name>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
</context>
<context>
    <name>espalier::ReproduceController</name>
    <message>
        <source>It came in a bundle. Open Fork or Resume once, to see its command and agree to it.</source>
        <translation>它来自运行包。请先打开一次“分叉”或“继续”，查看其命令并确认。</translation>
    </message>
    <message>
        <source>Select step %1</source>
        <translation>选择第 %1 步</translation>
    </message>
    <message>
        <source>Go to a step of %1</source>
        <translation>转到 %1 的某一步</translation>
    </message>
    <message>
        <source>It becomes the selected checkpoint, to fork, export or watch. It stays only if you pin it or fork from it.</source>
        <translation>它将成为所选检查点，可供分叉、导出或观看。只有固定它或从它分叉，它才会保留。</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Look closer at %1</source>
        <translation>%1 的特写</translation>
    </message>
    <message>
        <source>A new run records every iteration of this range, with each layer&apos;s weight and gradient norms. To choose a range, drag across a plot first.</source>
        <translation>新的运行会记录此范围内的每次迭代，包括各层的权重范数和梯度范数。要选择范围，请先在图表上拖动。</translation>
    </message>
    <message>
        <source>From step</source>
        <translation>起始步</translation>
    </message>
    <message>
        <source>To step</source>
        <translation>结束步</translation>
    </message>
    <message>
        <source>Verify %1</source>
        <translation>校验 %1</translation>
    </message>
    <message>
        <source>It trains from each checkpoint to the next once more, and compares the states. For a script, that finds state which it does not track.</source>
        <translation>从每个检查点重新训练到下一个，并比较状态。对于脚本，这能找出它未跟踪的状态。</translation>
    </message>
    <message>
        <source>Verify</source>
        <translation>校验</translation>
    </message>
    <message>
        <source>Fork %1 where it has no checkpoint</source>
        <translation>在 %1 没有检查点的位置分叉</translation>
    </message>
    <message>
        <source>The run is replayed to this step first, and then the form for the fork opens.</source>
        <translation>先将运行重放到这一步，然后打开分叉表单。</translation>
    </message>
</context>
<context>
    <name>espalier::RunEditController</name>
    <message>
        <source>%1 runs</source>
        <translation>%1 个运行</translation>
    </message>
    <message>
        <source>Rename %1</source>
        <translation>重命名 %1</translation>
    </message>
    <message>
        <source>Tags of %1, with commas between them</source>
        <translation>%1 的标签，以逗号分隔</translation>
    </message>
    <message>
        <source>Archived %1. The filter is:archived lists such runs.</source>
        <translation>已归档 %1。过滤条件 is:archived 可列出这类运行。</translation>
    </message>
    <message>
        <source>Deleted %1. Forks keep all that they need.</source>
        <translation>已删除 %1。分叉会保留其所需的一切。</translation>
    </message>
    <message>
        <source>Pinned checkpoints go too.</source>
        <translation>已固定的检查点也会被删除。</translation>
    </message>
    <message>
        <source>Delete %1?</source>
        <translation>删除 %1？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>The deletion can no longer be undone.</source>
        <translation>此删除已无法撤销。</translation>
    </message>
    <message>
        <source>The sweep %1 has not finished. It goes on without what you delete, so it may end otherwise.</source>
        <translation>参数搜索 %1 尚未完成。它将在缺少被删除项的情况下继续，因此结果可能不同。</translation>
    </message>
    <message>
        <source>The project of %1, or nothing for none</source>
        <translation>%1 所属的项目，留空表示无</translation>
    </message>
</context>
<context>
    <name>espalier::RunList</name>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
</context>
<context>
    <name>espalier::RunPanel</name>
    <message>
        <source>Order of the runs</source>
        <translation>运行的排序</translation>
    </message>
    <message>
        <source>Newest</source>
        <translation>最新</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Oldest</source>
        <translation>最早</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Best score</source>
        <translation>得分最佳</translation>
    </message>
    <message>
        <source>Furthest</source>
        <translation>步数最多</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Setting, highest first</source>
        <translation>按设置降序</translation>
    </message>
    <message>
        <source>Setting, lowest first</source>
        <translation>按设置升序</translation>
    </message>
    <message>
        <source>List archived runs</source>
        <translation>列出已归档的运行</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Shows the runs as a table, with their projects and sweeps</source>
        <translation>以表格显示运行及其项目和参数搜索</translation>
    </message>
    <message>
        <source>Project, sweep or view</source>
        <translation>项目、参数搜索或视图</translation>
    </message>
</context>
<context>
    <name>espalier::RunTableModel</name>
    <message numerus="yes">
        <source>%1 · %n runs</source>
        <translation>
            <numerusform>%1 · %n 个运行</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 · sweep of %n</source>
        <translation>
            <numerusform>%1 · %n 个运行的参数搜索</numerusform>
        </translation>
    </message>
    <message>
        <source>A group&apos;s row has the means of its metrics.</source>
        <translation>分组行显示其指标的均值。</translation>
    </message>
    <message>
        <source>A sweep&apos;s row has the values of its best run, %1.</source>
        <translation>参数搜索行显示其最佳运行 %1 的值。</translation>
    </message>
</context>
<context>
    <name>espalier::RunTableView</name>
    <message>
        <source>Table of runs</source>
        <translation>运行表格</translation>
    </message>
</context>
<context>
    <name>espalier::Scatter</name>
    <message>
        <source>%1 against %2</source>
        <translation>%1 对比 %2</translation>
    </message>
</context>
<context>
    <name>espalier::SchedulePreview</name>
    <message>
        <source>%1: dashed as it was, solid as it will be</source>
        <translation>%1：虚线为原先，实线为今后</translation>
    </message>
</context>
<context>
    <name>espalier::SettingsForm</name>
    <message>
        <source>Environment</source>
        <translation>环境</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>脚本</translation>
    </message>
    <message>
        <source>Finishing early</source>
        <translation>提前完成</translation>
    </message>
    <message>
        <source>Computation</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Updates</source>
        <translation>更新次数</translation>
    </message>
    <message>
        <source>Replay memory</source>
        <translation>回放池</translation>
    </message>
    <message>
        <source>Exploration</source>
        <translation>探索</translation>
    </message>
    <message>
        <source>Acting</source>
        <translation>行动</translation>
    </message>
    <message>
        <source>Opponents</source>
        <translation>对手</translation>
    </message>
    <message>
        <source>First weights</source>
        <translation>初始权重</translation>
    </message>
    <message>
        <source>Profiler</source>
        <translation>性能分析</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>Browse</source>
        <translation>浏览</translation>
    </message>
    <message>
        <source>default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>was empty</source>
        <translation>原为空</translation>
    </message>
    <message>
        <source>was %1</source>
        <translation>原为 %1</translation>
    </message>
</context>
<context>
    <name>espalier::SlurmForm</name>
    <message>
        <source>the cluster&apos;s default</source>
        <translation>集群的默认值</translation>
    </message>
    <message>
        <source>the partition&apos;s; or 4:00:00, say</source>
        <translation>分区的时限；或如 4:00:00</translation>
    </message>
    <message>
        <source>one that the nodes see too</source>
        <translation>节点也能访问的文件夹</translation>
    </message>
    <message>
        <source>Slurm job</source>
        <translation>Slurm 作业</translation>
    </message>
    <message>
        <source>this machine&apos;s espalier-cli</source>
        <translation>与本机相同的 espalier-cli</translation>
    </message>
</context>
<context>
    <name>espalier::SshForm</name>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Install there</source>
        <translation>在那里安装</translation>
    </message>
    <message>
        <source>auto</source>
        <translation>auto</translation>
    </message>
    <message>
        <source>the same path as here, or else python3</source>
        <translation>与本机相同的路径，否则为 python3</translation>
    </message>
    <message>
        <source>Another machine</source>
        <translation>另一台机器</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Its device</source>
        <translation>那边的设备</translation>
    </message>
    <message>
        <source>Its Python</source>
        <translation>那边的 Python</translation>
    </message>
    <message>
        <source>Copying Espalier…</source>
        <translation>正在复制 Espalier…</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>%1 · %2 · %3 free</source>
        <translation>%1 · %2 · 可用 %3</translation>
    </message>
    <message>
        <source>slurm · a job on its cluster</source>
        <translation>slurm · 其集群上的作业</translation>
    </message>
    <message>
        <source>Connected. GPUs there: %1.</source>
        <translation>已连接。那边的 GPU 数：%1。</translation>
    </message>
    <message>
        <source>such as ssh://box/~/espalier</source>
        <translation>例如 ssh://box/~/espalier</translation>
    </message>
</context>
<context>
    <name>espalier::StudyPage</name>
    <message>
        <source>Rerun the best as one run</source>
        <translation>将最佳者作为单个运行重跑</translation>
    </message>
    <message>
        <source>What to plot</source>
        <translation>绘制内容</translation>
    </message>
    <message>
        <source>Importance</source>
        <translation>重要性</translation>
    </message>
    <message>
        <source>Best so far, by run</source>
        <translation>目前最佳（按运行）</translation>
    </message>
    <message>
        <source>These runs differ in no setting.</source>
        <translation>这些运行的设置没有差异。</translation>
    </message>
    <message>
        <source>%1 of %2 runs done</source>
        <translation>%2 个运行中已完成 %1 个</translation>
    </message>
    <message>
        <source>to step %1 of %2</source>
        <translation>到第 %1 步，共 %2 步</translation>
    </message>
    <message numerus="yes">
        <source>%n runs</source>
        <translation>
            <numerusform>%n 个运行</numerusform>
        </translation>
    </message>
    <message>
        <source>the best is %1, with %2 %3</source>
        <translation>最佳为 %1，%2 为 %3</translation>
    </message>
    <message>
        <source>Stop the sweep</source>
        <translation>停止参数搜索</translation>
    </message>
    <message>
        <source>Resume the sweep</source>
        <translation>继续参数搜索</translation>
    </message>
    <message>
        <source>%1 by %2</source>
        <translation>%1 与 %2</translation>
    </message>
    <message>
        <source>%1 over the steps</source>
        <translation>%1 随步数的变化</translation>
    </message>
    <message>
        <source>runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>only the runs that match the filter</source>
        <translation>仅限符合筛选条件的运行</translation>
    </message>
    <message>
        <source>%1 of %2 runs are scored by %3</source>
        <translation>%2 个运行中有 %1 个按 %3 计分</translation>
    </message>
</context>
<context>
    <name>espalier::SweepLauncher</name>
    <message>
        <source>the settings of %1</source>
        <translation>%1 的设置</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Recipe</source>
        <translation>配方</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Of each run.</source>
        <translation>每个运行的步数。</translation>
    </message>
    <message>
        <source>Vary</source>
        <translation>变化项</translation>
    </message>
    <message>
        <source>and</source>
        <translation>以及</translation>
    </message>
    <message>
        <source>Start a sweep</source>
        <translation>开始参数搜索</translation>
    </message>
    <message>
        <source>Vary a setting over a range, as in optimizer.lr = 1e-5..1e-2 log, or over choices, as in ppo.clip = 0.1, 0.2, 0.3.</source>
        <translation>让设置在一个范围内变化，如 optimizer.lr = 1e-5..1e-2 log；或在候选值中变化，如 ppo.clip = 0.1, 0.2, 0.3。</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>the recipe&apos;s</source>
        <translation>同配方</translation>
    </message>
    <message>
        <source>the recipe&apos;s best metric</source>
        <translation>配方的评分指标</translation>
    </message>
    <message>
        <source>a tenth of the steps</source>
        <translation>总步数的十分之一</translation>
    </message>
    <message>
        <source>Open a sweep file</source>
        <translation>打开参数搜索文件</translation>
    </message>
    <message>
        <source>Sweep files (*.toml)</source>
        <translation>参数搜索文件 (*.toml)</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message numerus="yes">
        <source>The grid has %n runs.</source>
        <translation>
            <numerusform>网格有 %n 个运行。</numerusform>
        </translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
</context>
<context>
    <name>espalier::TableButton</name>
    <message>
        <source>Copy or save the table</source>
        <translation>复制或保存表格</translation>
    </message>
    <message>
        <source>Copy table</source>
        <translation>复制表格</translation>
    </message>
    <message>
        <source>For a spreadsheet</source>
        <translation>用于电子表格</translation>
    </message>
    <message>
        <source>As CSV</source>
        <translation>CSV 格式</translation>
    </message>
    <message>
        <source>As Markdown</source>
        <translation>Markdown 格式</translation>
    </message>
    <message>
        <source>As LaTeX</source>
        <translation>LaTeX 格式</translation>
    </message>
    <message>
        <source>Save to a file…</source>
        <translation>保存到文件…</translation>
    </message>
</context>
<context>
    <name>espalier::TablePanel</name>
    <message>
        <source>Save view…</source>
        <translation>保存视图…</translation>
    </message>
    <message>
        <source>Columns…</source>
        <translation>列…</translation>
    </message>
    <message>
        <source>List</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>Closes the table, and lists the runs as a tree</source>
        <translation>关闭表格，以树形列出运行</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Click to clear these ranges.</source>
        <translation>单击以清除这些范围。</translation>
    </message>
    <message>
        <source>Save this view as</source>
        <translation>将此视图保存为</translation>
    </message>
    <message>
        <source>Another view has this name. Open that view to replace it.</source>
        <translation>已有同名视图。请打开该视图以替换它。</translation>
    </message>
    <message>
        <source>Delete the view %1?</source>
        <translation>删除视图 %1？</translation>
    </message>
    <message>
        <source>Its runs stay.</source>
        <translation>其中的运行会保留。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
</context>
<context>
    <name>espalier::Timeline</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>%1 more folded</source>
        <translation>另有 %1 个已折叠</translation>
    </message>
    <message>
        <source>Fold or unfold its forks</source>
        <translation>折叠或展开其分叉</translation>
    </message>
</context>
<context>
    <name>espalier::Welcome</name>
    <message>
        <source>Pick a recipe and press Start</source>
        <translation>选择一个配方，然后点击“开始”</translation>
    </message>
    <message>
        <source>Stop whenever you like. Every checkpoint is a place to resume or fork, bit for bit.</source>
        <translation>随时可以停止。每个检查点都可以逐位精确地继续或分叉。</translation>
    </message>
</context>
<context>
    <name>espalier::Workbench</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Here and in the plots: drag to zoom, Shift+drag to pan, Ctrl+wheel to zoom, double-click to show all.</source>
        <translation>在此处及图表中：拖动以缩放，Shift+拖动以平移，Ctrl+滚轮缩放，双击显示全部。</translation>
    </message>
    <message>
        <source>Show all and follow</source>
        <translation>显示全部并跟随</translation>
    </message>
</context>
<context>
    <name>format</name>
    <message>
        <source>%1 at %2</source>
        <translation>%1（第 %2 步）</translation>
    </message>
    <message>
        <source>%1 – Espalier</source>
        <translation>%1 – Espalier</translation>
    </message>
    <message>
        <source>%1 (n = %2)</source>
        <translation>%1（n = %2）</translation>
    </message>
    <message>
        <source>just now</source>
        <translation>刚刚</translation>
    </message>
    <message>
        <source>%1 ago</source>
        <translation>%1前</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 小时</translation>
    </message>
    <message>
        <source>steps</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>updates</source>
        <translation>更新次数</translation>
    </message>
    <message>
        <source>training time</source>
        <translation>训练时间</translation>
    </message>
    <message>
        <source>wall clock</source>
        <translation>时钟时间</translation>
    </message>
</context>
</TS>
