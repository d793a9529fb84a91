"""The four workloads in eager PyTorch. Reads a name a line, and answers in CPU milliseconds.

Each workload comes in several variants, and the fastest on this machine is the one that counts.
"""

import itertools
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import nn
from torch.nn import functional

Step = Callable[[], None]


def mlp(*widths: int) -> Any:
    layers = [[nn.Linear(a, b), nn.ReLU(inplace=True)] for a, b in itertools.pairwise(widths)]
    return nn.Sequential(*[layer for pair in layers for layer in pair][:-1])


def update(adam: Any, loss: Any, parameters: list[Any]) -> None:
    for parameter, gradient in zip(parameters, torch.autograd.grad(loss, parameters), strict=True):
        parameter.grad = gradient
    adam.step()


def alfr_step() -> Step:
    """As in ours, the adversary's turn skips the decoder and the predictor."""
    enc, dec, pred, adv = mlp(102, 64, 64), mlp(64, 64, 102), mlp(64, 1), mlp(64, 64, 64, 1)
    theta = [*enc.parameters(), *dec.parameters(), *pred.parameters()]
    phi = list(adv.parameters())
    actor, adversary = torch.optim.Adam(theta, fused=True), torch.optim.Adam(phi, fused=True)
    batches = itertools.cycle(
        [(torch.randn(128, 102), *torch.rand(2, 128, 1).round()) for _ in range(273)]
    )
    log_loss = functional.binary_cross_entropy_with_logits

    def step() -> None:
        x, y, s = next(batches)
        with torch.no_grad():
            r = enc(x).relu_()
        update(adversary, log_loss(adv(r), s), phi)
        x, y, s = next(batches)
        r = enc(x).relu_()
        c = functional.mse_loss(dec(r), x, reduction="sum")
        update(actor, 0.05 / 128 * c - 25 * log_loss(adv(r), s) + 5 * log_loss(pred(r), y), theta)

    return step


def cnn(layout: Any) -> Any:
    first = [nn.Conv2d(1, 10, 5), nn.MaxPool2d(2), nn.ReLU(inplace=True)]
    second = [nn.Conv2d(10, 20, 5), nn.Dropout2d(), nn.MaxPool2d(2), nn.ReLU(inplace=True)]
    dense = [nn.Flatten(), nn.Linear(320, 50), nn.ReLU(inplace=True), nn.Dropout()]
    return nn.Sequential(*first, *second, *dense, nn.Linear(50, 10)).to(memory_format=layout)


def cnn_step(layout: Any) -> Step:
    model = cnn(layout)
    adam = torch.optim.Adam(model.parameters(), lr=0.003, fused=True)
    x, labels = torch.randn(32, 1, 28, 28).to(memory_format=layout), torch.randint(10, (32,))

    def step() -> None:
        adam.zero_grad()
        functional.cross_entropy(model(x), labels).backward()
        adam.step()

    return step


def cnn_inference(block: int) -> Step:
    model = cnn(torch.channels_last).eval()
    x = torch.randn(9000, 1, 28, 28).to(memory_format=torch.channels_last)

    def step() -> None:
        with torch.inference_mode():
            torch.cat([model(part).log_softmax(1).argmax(1) for part in x.split(block)])

    return step


def autoencoder_step(block: int) -> Step:
    model = mlp(25, 2000, 25)
    adam = torch.optim.Adam(model.parameters(), fused=True)
    x = 2 * torch.rand(2000, 25) - 1

    def step() -> None:
        adam.zero_grad()
        functional.mse_loss(torch.cat([model(part) for part in x.split(block)]), x).backward()
        adam.step()

    return step


VARIANTS: dict[str, list[Callable[[], Step]]] = {
    "alfr_step": [alfr_step],
    "cnn_step": [partial(cnn_step, f) for f in (torch.channels_last, torch.contiguous_format)],
    "cnn_inference": [partial(cnn_inference, block) for block in (32, 64, 128, 512)],
    "autoencoder_step": [partial(autoencoder_step, block) for block in (128, 256, 500, 2000)],
}


def milliseconds(step: Step) -> float:
    step()
    start, count = time.process_time(), 0
    while time.process_time() - start < 0.3:
        step()
        count += 1
    return 1000 * (time.process_time() - start) / count


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    fastest = {
        name: min((make() for make in variants), key=milliseconds)
        for name, variants in VARIANTS.items()
    }
    print(torch.__version__, flush=True)
    for line in sys.stdin:
        print(milliseconds(fastest[line.strip()]), flush=True)


if __name__ == "__main__":
    main()
