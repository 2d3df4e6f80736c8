"""transformers and PEFT: teaches a small language model the style of Python's reference, through a LoRA adapter.

It has no line for Espalier, and also runs with plain Python. Its first start downloads the model, which has 350 MB.

espalier-cli start transformers_lora.py --name lora
espalier-cli export lora@best --format pretrained --out adapter
"""

import argparse
from pydoc_data.topics import topics

import peft
import transformers

parser = argparse.ArgumentParser()
parser.add_argument("--model", default="distilbert/distilgpt2", help="A name on Hugging Face's Hub, or a folder.")
parser.add_argument("--lr", type=float, default=1e-3, help="The highest learning rate.")
parser.add_argument("--rank", type=int, default=8, help="The adapter's rank.")
parser.add_argument("--updates", type=int, default=200, help="The number of the optimizer's steps.")
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()

transformers.set_seed(args.seed)
tokenizer = transformers.AutoTokenizer.from_pretrained(args.model)
tokenizer.pad_token = tokenizer.eos_token
tokens = tokenizer("\n".join(topics.values()), verbose=False)["input_ids"]
pieces = [tokens[start : start + 64] for start in range(0, len(tokens) - 64, 64)]
texts = [{"input_ids": piece, "labels": piece} for piece in pieces]
adapter = peft.LoraConfig(r=args.rank, lora_dropout=0.05, fan_in_fan_out=True, task_type="CAUSAL_LM")
model = peft.get_peft_model(transformers.AutoModelForCausalLM.from_pretrained(args.model), adapter)

options = transformers.TrainingArguments(
    "lora-output",
    learning_rate=args.lr,
    max_steps=args.updates,
    per_device_train_batch_size=2,
    gradient_accumulation_steps=2,
    logging_steps=2,
    eval_strategy="steps",
    eval_steps=20,
    save_strategy="no",
    disable_tqdm=True,
    seed=args.seed,
)
transformers.Trainer(model, options, None, texts[16:], texts[:16], processing_class=tokenizer).train()
