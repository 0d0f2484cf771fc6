"""Times the folder that bench/gpu.ts wrote: our training step's XLA programs through JAX, beside eager PyTorch.

This stands in for TensorFlow's CUDA library on a machine that has only JAX. Each program is also run on the CPU, with
the same arguments, and the results are compared.
"""
import json
import re
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jax
import numpy as np
import torch
from jax._src import compiler
from jax._src.lib import _jax, xla_client

from plain_pytorch import tokens_per_second

STEPS, ROUNDS = 100, 3


def load(text, device):
    module = xla_client.hlo.hlo_module_from_text(text).as_serialized_hlo_module_proto()
    options = compiler.get_compile_options(num_replicas=1, num_partitions=1)
    return device.client.compile_and_load(_jax.mlir.hlo_to_stablehlo(module), _jax.DeviceList((device,)), options)


def arguments(text, step):
    """XLA does not name them. One that has a feed's type and shape gets that feed, and the others are random."""
    declared = text.split('\n')[0].split('entry_computation_layout=')[1].split('->')[0]
    shapes = [(kind == 's32', [int(size) for size in sizes.split(',') if size])
              for kind, sizes in re.findall(r'(\w+)\[([\d,]*)\]', declared)]
    feeds, random = list(step['feeds']), np.random.default_rng(1)
    reads_batch = any(whole and shape for whole, shape in shapes)

    def argument(whole, shape):
        for feed in feeds:
            if (feed['whole'], feed['shape']) == (whole, shape):
                feeds.remove(feed)
                return np.reshape(feed['values'], shape)
        if not shape:
            return 1 if whole else 0.5
        # The dropout mask is drawn from [0, 1), and Adam's variance cannot be negative.
        is_mask = shape[0] == max(np.prod(feed['shape']) for feed in step['feeds']) + 2 + 5 * step['layers']
        limit = 1 if is_mask else (3 / step['width']) ** 0.5
        return random.uniform(-limit if reads_batch and not is_mask else 0, limit, shape)

    return [np.asarray(argument(whole, shape), np.int32 if whole else np.float32) for whole, shape in shapes]


class Program:
    def __init__(self, text, step):
        values = arguments(text, step)
        gpu, cpu = jax.devices()[0], jax.devices('cpu')[0]
        self.executable, self.values = load(text, gpu), jax.device_put(values, gpu)
        expected = load(text, cpu).execute(jax.device_put(values, cpu))
        pairs = [[np.asarray(x, np.float64) for x in pair] for pair in zip(self.run(), expected)]
        self.error = np.max([np.linalg.norm(found - wanted) / (np.linalg.norm(wanted) or 1) for found, wanted in pairs])

    def run(self):
        results = self.executable.execute(self.values)
        results[0].block_until_ready()
        return results


def median_seconds(work):
    times = []
    for _ in range(STEPS):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def step_seconds(step, programs):
    """As in training, nothing overlaps: JavaScript makes the batch, it is copied over, and each program is awaited."""
    feeds = [np.asarray(feed['values'], np.float32) for feed in step['feeds']]
    upload = median_seconds(lambda: jax.block_until_ready(jax.device_put(feeds)))
    return [step['hostSeconds'], upload, *(median_seconds(program.run) for program in programs)]


def compare(folder):
    steps = {path.stem: json.loads(path.read_text()) for path in sorted(folder.glob('*.json'))}
    with ThreadPoolExecutor() as pool:
        loading = {name: [pool.submit(Program, text, step) for text in step['programs']] for name, step in steps.items()}
    sizes = [steps['adam'][key] for key in ('layers', 'width', 'heads', 'feedForward', 'batchTokens')]
    device = 'cuda' if torch.cuda.is_available() else 'cpu'
    text = [folder / 'train.hi', folder / 'train.en']
    peers = [tokens_per_second(*text, 'bfloat16', *sizes, STEPS, device) for _ in range(ROUNDS)]
    print(f'{folder.name}, PyTorch: {max(peers):,.0f} target tokens a second, the best of {np.round(peers)}')
    for name, step in steps.items():
        programs = [future.result() for future in loading[name]]
        seconds = step_seconds(step, programs)
        speed = step['tokens'] / sum(seconds)
        print(f'{folder.name}, {name}: {speed:,.0f}, {speed / max(peers):.2f}x;',
              f'ms for the batch, its copy and each program: {np.round(np.multiply(seconds, 1000), 2)};',
              f'largest relative error of each program: {np.round([program.error for program in programs], 4)}', flush=True)


print(jax.devices()[0].device_kind, 'JAX', jax.__version__, 'PyTorch', torch.__version__)
for preset in sorted(Path(sys.argv[1]).iterdir(), reverse=True):
    compare(preset)
