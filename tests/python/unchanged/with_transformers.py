"""A transformers script with no line for Espalier. Each word of --use turns on one of the Trainer's features."""

import argparse
import hashlib
from pathlib import Path

import tokenizers
import torch
import transformers

parser = argparse.ArgumentParser()
parser.add_argument("--use", default="")
parser.add_argument("--lr", type=float, default=3e-3)
parser.add_argument("--batch-size", type=int, default=4)
args = parser.parse_args()
use = args.use.split(",")


class Stream(torch.utils.data.IterableDataset):
    def __iter__(self):
        while True:
            yield {"input_ids": torch.randint(3, 40, (9,)).tolist()}


transformers.set_seed(5)
words = ["[PAD]", "[MASK]", "[UNK]", *map(str, range(37))]
vocabulary = tokenizers.models.WordLevel({word: place for place, word in enumerate(words)}, "[UNK]")
tokenizer = transformers.PreTrainedTokenizerFast(
    tokenizer_object=tokenizers.Tokenizer(vocabulary), pad_token="[PAD]", mask_token="[MASK]", unk_token="[UNK]"
)
texts = [{"input_ids": torch.randint(3, 40, (6 + place % 5,)).tolist()} for place in range(62)]
if "masked" in use:
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    model = transformers.BertForMaskedLM(transformers.BertConfig(vocab_size=40, **sizes))
else:
    sizes = {"n_embd": 16, "n_layer": 1, "n_head": 2, "n_positions": 16, "bos_token_id": 0, "eos_token_id": 0}
    model = transformers.GPT2LMHeadModel(transformers.GPT2Config(vocab_size=40, **sizes))
if "lora" in use:
    import peft

    model.save_pretrained("base")
    adapter = peft.LoraConfig(r=2, lora_dropout=0.1, fan_in_fan_out=True, task_type="CAUSAL_LM")
    model = peft.get_peft_model(model, adapter)

options = transformers.TrainingArguments(
    "out",
    learning_rate=args.lr,
    per_device_train_batch_size=args.batch_size,
    gradient_accumulation_steps=2 if "accumulate" in use else 1,
    num_train_epochs=3,
    max_steps=20 if "stream" in use or "steps" in use else -1,
    warmup_steps=3,
    lr_scheduler_type="reduce_lr_on_plateau" if "plateau" in use else "cosine",
    optim="adafactor" if "adafactor" in use else "adamw_torch",
    bf16="bf16" in use,
    use_cpu=True,
    neftune_noise_alpha=5 if "neftune" in use else None,
    gradient_checkpointing="recompute" in use,
    dataloader_num_workers=2 * ("workers" in use),
    train_sampling_strategy="group_by_length" if "grouped" in use else "random",
    logging_steps=3,
    eval_strategy="epoch" if "epochs" in use else "steps",
    save_strategy="epoch" if "epochs" in use else "steps",
    eval_steps=4,
    save_steps=4,
    load_best_model_at_end="early" in use or "best" in use,
    report_to="tensorboard" if "tensorboard" in use else "none",
)
trainer = transformers.Trainer(
    model,
    options,
    transformers.DataCollatorForLanguageModeling(
        tokenizer, mlm="masked" in use, mlm_probability=0.4, seed=1 if "generator" in use else None
    ),
    Stream() if "stream" in use else texts[:50],
    texts[50:],
    processing_class=tokenizer,
    callbacks=[transformers.EarlyStoppingCallback(3, 1.0)] if "early" in use else None,
)
trainer.train()
trainer.save_model("final")
weights = b"".join(each.numpy().tobytes() for each in model.state_dict().values())
Path("weights.txt").write_text(hashlib.sha256(weights).hexdigest())
