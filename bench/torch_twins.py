"""The workloads in eager PyTorch."""

import itertools
from functools import partial
from typing import Any

import torch
from torch import nn
from torch.nn import functional
from twins import Steps, Variants, serve

log_loss = functional.binary_cross_entropy_with_logits


def mlp(*widths: int) -> Any:
    layers = [[nn.Linear(a, b), nn.ReLU(inplace=True)] for a, b in itertools.pairwise(widths)]
    return nn.Sequential(*[layer for pair in layers for layer in pair][:-1])


def update(adam: Any, loss: Any, parameters: list[Any]) -> None:
    for parameter, gradient in zip(parameters, torch.autograd.grad(loss, parameters), strict=True):
        parameter.grad = gradient
    adam.step()


def alfr_step() -> Steps:
    """As in ours, the adversary's turn skips the decoder and the predictor."""
    enc, dec, pred, adv = mlp(102, 64, 64), mlp(64, 64, 102), mlp(64, 1), mlp(64, 64, 64, 1)
    theta = [*enc.parameters(), *dec.parameters(), *pred.parameters()]
    phi = list(adv.parameters())
    actor, adversary = torch.optim.Adam(theta, fused=True), torch.optim.Adam(phi, fused=True)
    table = torch.randn(35_000, 102), *torch.rand(2, 35_000, 1).round()
    draws = itertools.cycle(torch.randint(35_000, (1000, 128)))
    batches = ([column.index_select(0, rows) for column in table] for rows in draws)

    def step() -> int:
        x, y, s = next(batches)
        with torch.no_grad():
            r = enc(x).relu_()
        update(adversary, log_loss(adv(r), s), phi)
        x, y, s = next(batches)
        r = enc(x).relu_()
        c = functional.mse_loss(dec(r), x, reduction="sum")
        update(actor, 0.05 / 128 * c - 25 * log_loss(adv(r), s) + 5 * log_loss(pred(r), y), theta)
        return 1

    return step


def cnn(layout: Any) -> Any:
    first = [nn.Conv2d(1, 10, 5), nn.MaxPool2d(2), nn.ReLU(inplace=True)]
    second = [nn.Conv2d(10, 20, 5), nn.Dropout2d(), nn.MaxPool2d(2), nn.ReLU(inplace=True)]
    dense = [nn.Flatten(), nn.Linear(320, 50), nn.ReLU(inplace=True), nn.Dropout()]
    return nn.Sequential(*first, *second, *dense, nn.Linear(50, 10)).to(memory_format=layout)


def cnn_step(layout: Any) -> Steps:
    model = cnn(layout)
    adam = torch.optim.Adam(model.parameters(), lr=0.003, fused=True)
    x, labels = torch.randn(32, 1, 28, 28).to(memory_format=layout), torch.randint(10, (32,))

    def step() -> int:
        adam.zero_grad()
        functional.cross_entropy(model(x), labels).backward()
        adam.step()
        return 1

    return step


def cnn_inference(block: int) -> Steps:
    model = cnn(torch.channels_last).eval()
    x = torch.randn(9000, 1, 28, 28).to(memory_format=torch.channels_last)

    def step() -> int:
        with torch.inference_mode():
            torch.cat([model(part).log_softmax(1).argmax(1) for part in x.split(block)])
        return 1

    return step


def autoencoder_step(block: int) -> Steps:
    model = mlp(25, 2000, 25)
    adam = torch.optim.Adam(model.parameters(), fused=True)
    x = 2 * torch.rand(2000, 25) - 1

    def step() -> int:
        adam.zero_grad()
        functional.mse_loss(torch.cat([model(part) for part in x.split(block)]), x).backward()
        adam.step()
        return 1

    return step


def detector_step(layout: Any) -> Steps:
    layers = []
    for a, b in (3, 12), (12, 16):
        layers += [nn.Conv2d(a, b, 3, padding=1), nn.MaxPool2d(2), nn.ReLU(inplace=True)]
    for a, gap in (16, 1), (24, 2), (24, 4):
        layers += [nn.Conv2d(a, 24, 3, padding=gap, dilation=gap), nn.ReLU(inplace=True)]
    model = nn.Sequential(*layers, nn.Conv2d(24, 1, 1)).to(memory_format=layout)
    adam = torch.optim.Adam(model.parameters(), fused=True)
    x = torch.randn(8, 3, 96, 96).to(memory_format=layout)
    targets = torch.rand(8, 1, 24, 24).round()

    def step() -> int:
        adam.zero_grad()
        logits = model(x)
        weights = 1 + 3 * (logits.detach().sigmoid() - targets).abs()
        (log_loss(logits, targets, weights, reduction="sum") / weights.sum()).backward()
        adam.step()
        return 1

    return step


LAYOUTS = (torch.channels_last, torch.contiguous_format)
VARIANTS: Variants = {
    "alfr_step": [alfr_step],
    "cnn_step": [partial(cnn_step, layout) for layout in LAYOUTS],
    "cnn_inference": [partial(cnn_inference, block) for block in (32, 64, 128, 512)],
    "autoencoder_step": [partial(autoencoder_step, block) for block in (128, 256, 500, 2000)],
    "detector_step": [partial(detector_step, layout) for layout in LAYOUTS],
}

if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    serve(torch.__version__, VARIANTS)
