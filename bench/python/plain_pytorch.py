"""The plain PyTorch peer: batches sorted by length, fused attention, fused AdamW and autocast for bfloat16.

Takes SOURCE TARGET PRECISION LAYERS WIDTH HEADS FEED_FORWARD BATCH_TOKENS STEPS, and prints real target tokens a second.
"""
import random
import sys
import time

import torch
import torch.nn.functional as F
from torch import nn

PAD, END = 0, 1


class Attention(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(width, width, bias=False)
        self.keys_and_values = nn.Linear(width, 2 * width, bias=False)
        self.output = nn.Linear(width, width, bias=False)

    def forward(self, x, memory, mask):
        parts = (self.query(x), *self.keys_and_values(memory).chunk(2, -1))
        q, k, v = (part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in parts)
        mixed = F.scaled_dot_product_attention(q, k, v, mask, is_causal=mask is None)
        return self.output(mixed.transpose(1, 2).flatten(2))


class Layer(nn.Module):
    def __init__(self, width, heads, inner, cross):
        super().__init__()
        self.norm = nn.LayerNorm(width, elementwise_affine=False)
        self.own = Attention(width, heads)
        self.cross = Attention(width, heads) if cross else None
        self.feed = nn.Sequential(nn.Linear(width, inner, bias=False), nn.ReLU(), nn.Linear(inner, width, bias=False))

    def forward(self, x, mask, memory=None):
        h = self.norm(x)
        x = x + F.dropout(self.own(h, h, None if self.cross else mask), 0.1)
        if self.cross:
            x = x + F.dropout(self.cross(self.norm(x), memory, mask), 0.1)
        return x + F.dropout(self.feed(self.norm(x)), 0.1)


class Transformer(nn.Module):
    def __init__(self, sizes, layers, width, heads, inner):
        super().__init__()
        self.source, self.target = (nn.Embedding(size, width) for size in sizes)
        for table in (self.source, self.target):
            nn.init.normal_(table.weight, std=width**-0.5)
        self.encoder = nn.ModuleList(Layer(width, heads, inner, False) for _ in range(layers))
        self.decoder = nn.ModuleList(Layer(width, heads, inner, True) for _ in range(layers))
        self.norm = nn.LayerNorm(width, elementwise_affine=False)
        angles = torch.arange(1024)[:, None] * 10_000 ** (-torch.arange(0, width, 2) / width)
        self.register_buffer('positions', torch.cat([angles.sin(), angles.cos()], 1))

    def embed(self, table, ids):
        return F.dropout(table(ids) * table.embedding_dim**0.5 + self.positions[: ids.shape[1]], 0.1)

    def forward(self, source, target):
        mask = (source != PAD)[:, None, None]
        x = self.embed(self.source, source)
        for layer in self.encoder:
            x = layer(x, mask)
        memory, y = self.norm(x), self.embed(self.target, target[:, :-1])
        for layer in self.decoder:
            y = layer(y, mask, memory)
        logits = F.linear(self.norm(y), self.target.weight).flatten(0, 1)
        return F.cross_entropy(logits, target[:, 1:].flatten(), ignore_index=PAD, label_smoothing=0.1)


def encode(path):
    ids = {}
    with open(path, encoding='utf-8') as lines:
        sentences = [[ids.setdefault(token, len(ids) + 2) for token in line.split()] + [END] for line in lines]
    return sentences, len(ids) + 2


def batches_of(sources, targets, batch_tokens):
    batches = [[]]
    for source, target in sorted(zip(sources, targets), key=lambda pair: (len(pair[1]), len(pair[0]))):
        if (len(batches[-1]) + 1) * len(target) > batch_tokens:
            batches.append([])
        batches[-1].append((source, [END] + target))
    random.Random(1).shuffle(batches)
    return batches


def padded(sentences, device):
    length = max(map(len, sentences))
    return torch.tensor([ids + [PAD] * (length - len(ids)) for ids in sentences], device=device)


def tokens_per_second(source, target, precision, layers, width, heads, inner, batch_tokens, steps, device='cpu'):
    """The batches are on the device beforehand. Not timed: a first pass on a GPU, and the first fifth on a CPU."""
    (sources, source_size), (targets, target_size) = encode(source), encode(target)
    model = Transformer((source_size, target_size), layers, width, heads, inner).to(device)
    optimiser = torch.optim.AdamW(model.parameters(), 1e-4, betas=(0.9, 0.98), fused=True)
    batches = batches_of(sources, targets, batch_tokens)[:steps]
    tensors = [[padded(side, device) for side in zip(*batch)] for batch in batches]

    def train(part):
        for batch in part:
            with torch.autocast(device, torch.bfloat16, enabled=precision == 'bfloat16'):
                loss = model(*batch)
            loss.backward()
            optimiser.step()
            optimiser.zero_grad()
        assert loss.isfinite().item()

    first = max(1, steps // 5) if device == 'cpu' else 0
    train(tensors[:first] or tensors)
    started = time.perf_counter()
    train(tensors[first:])
    return sum(len(ids) - 1 for batch in batches[first:] for _, ids in batch) / (time.perf_counter() - started)


if __name__ == '__main__':
    print(tokens_per_second(*sys.argv[1:4], *map(int, sys.argv[4:])))
