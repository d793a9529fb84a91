"""The workloads in JAX. Each is compiled whole, and updates its state in place."""

import itertools
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import numpy as np
from jax import lax
from jax import numpy as jnp
from jax.nn import log_softmax, relu, sigmoid, softplus
from twins import Steps, Variants, serve

rng = np.random.default_rng(0)
Pool = Callable[[Any], Any]
# From the state of the optimizers and the number of the step, to their next state.
Update = Callable[[Any, Any], Any]


def uniform(*shape: int) -> Any:
    return jnp.asarray(rng.uniform(-1, 1, shape), jnp.float32)


def coins(*shape: int) -> Any:
    return (uniform(*shape) > 0).astype(jnp.float32)


def layer(*shape: int) -> Any:
    return uniform(*shape) / float(np.sqrt(np.prod(shape[:-1]))), uniform(shape[-1]) / 100


def mlp(*widths: int) -> Any:
    return [layer(a, b) for a, b in itertools.pairwise(widths)]


def dense(layers: Any, x: Any) -> Any:
    for weight, bias in layers[:-1]:
        x = relu(x @ weight + bias)
    return x @ layers[-1][0] + layers[-1][1]


def conv(filters: Any, x: Any, padding: str, dilation: int = 1) -> Any:
    spacing = {"rhs_dilation": (dilation, dilation), "dimension_numbers": ("NHWC", "HWIO", "NHWC")}
    return lax.conv_general_dilated(x, filters[0], (1, 1), padding, **spacing) + filters[1]


def pool_by_windows(x: Any) -> Any:
    return lax.reduce_window(x, -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")


def pool_by_reshaping(x: Any) -> Any:
    images, height, width, channels = x.shape
    return x.reshape(images, height // 2, 2, width // 2, 2, channels).max((2, 4))


def log_losses(logits: Any, targets: Any) -> Any:
    return softplus(logits) - targets * logits


def adam_state(parameters: Any) -> Any:
    return parameters, *(jax.tree.map(jnp.zeros_like, parameters) for _ in range(2))


def adam(state: Any, gradients: Any, step: Any) -> Any:
    x, m, v = state
    m = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, m, gradients)
    v = jax.tree.map(lambda v, g: 0.999 * v + 0.001 * g * g, v, gradients)
    stride, unbias = 0.001 / (1 - 0.9 ** (step + 1)), 1 / (1 - 0.999 ** (step + 1))
    x = jax.tree.map(lambda x, m, v: x - stride * m / (jnp.sqrt(unbias * v) + 1e-8), x, m, v)
    return x, m, v


def looped(update: Update, state: Any, count: int, options: dict[str, Any]) -> Steps:
    """`count` steps in one call, which spreads the cost of leaving Python."""

    def several(state: Any, done: Any) -> Any:
        if count == 1:
            return update(state, done), done + 1
        return lax.fori_loop(0, count, lambda i, s: update(s, done + i), state), done + count

    compiled = jax.jit(several, donate_argnums=(0, 1), compiler_options=options)
    held = [state, jnp.int32(0)]

    def steps() -> int:
        held[:] = jax.block_until_ready(compiled(*held))
        return count

    return steps


def alfr_step(options: dict[str, Any], count: int) -> Steps:
    """As in ours, the adversary's turn skips the decoder and the predictor."""
    theta, phi = (mlp(102, 64, 64), mlp(64, 64, 102), mlp(64, 1)), mlp(64, 64, 64, 1)
    xs, ys, ss = uniform(35_000, 102), coins(35_000, 1), coins(35_000, 1)
    # It gathers each minibatch, as ours does. The row numbers are drawn beforehand.
    batches = jnp.asarray(rng.integers(35_000, size=(1000, 128)), jnp.int32)

    def minibatch(i: Any) -> Any:
        return [table.at[batches[i]].get(mode="promise_in_bounds") for table in (xs, ys, ss)]

    def adversary_loss(phi: Any, enc: Any, i: Any) -> Any:
        x, _, s = minibatch(i)
        return log_losses(dense(phi, relu(dense(enc, x))), s).mean()

    def actor_loss(theta: Any, phi: Any, i: Any) -> Any:
        enc, dec, pred = theta
        x, y, s = minibatch(i)
        r = relu(dense(enc, x))
        c = jnp.square(dense(dec, r) - x).sum() / 128
        d, e = log_losses(dense(phi, r), s).mean(), log_losses(dense(pred, r), y).mean()
        return 0.05 * c - 25 * d + 5 * e

    def update(state: Any, step: Any) -> Any:
        actor, adversary = state
        first, second = 2 * step % 1000, (2 * step + 1) % 1000
        gradients = jax.grad(adversary_loss)(adversary[0], actor[0][0], first)
        adversary = adam(adversary, gradients, step)
        return adam(actor, jax.grad(actor_loss)(actor[0], adversary[0], second), step), adversary

    return looped(update, (adam_state(theta), adam_state(phi)), count, options)


def cnn_parameters() -> Any:
    return [layer(5, 5, 1, 10), layer(5, 5, 10, 20), layer(320, 50), layer(50, 10)]


def cnn(layers: Any, x: Any, pool: Pool, kept_channels: Any = 1, kept_units: Any = 1) -> Any:
    x = kept_channels * conv(layers[1], relu(pool(conv(layers[0], x, "VALID"))), "VALID")
    x = kept_units * relu(dense(layers[2:3], relu(pool(x)).reshape(-1, 320)))
    return log_softmax(dense(layers[3:], x))


def cnn_step(options: dict[str, Any], pool: Pool, count: int) -> Steps:
    """Dropout's masks are drawn beforehand, which spares JAX its generator."""
    x, labels = uniform(32, 28, 28, 1), jax.nn.one_hot(rng.integers(10, size=32), 10)
    channels, units = 2 * coins(50, 32, 1, 1, 20), 2 * coins(50, 32, 50)

    def loss(layers: Any, i: Any) -> Any:
        return -(labels * cnn(layers, x, pool, channels[i], units[i])).sum() / 32

    def update(state: Any, step: Any) -> Any:
        return adam(state, jax.grad(loss)(state[0], step % 50), step)

    return looped(update, adam_state(cnn_parameters()), count, options)


def cnn_inference(options: dict[str, Any], pool: Pool, block: int) -> Steps:
    layers, blocks = cnn_parameters(), uniform(9000 // block, block, 28, 28, 1)

    def predict(layers: Any, blocks: Any) -> Any:
        return lax.map(lambda x: cnn(layers, x, pool).argmax(1), blocks)

    compiled = jax.jit(predict, compiler_options=options)

    def steps() -> int:
        compiled(layers, blocks).block_until_ready()
        return 1

    return steps


def autoencoder_step(options: dict[str, Any], parts: int) -> Steps:
    blocks = uniform(parts, 2000 // parts, 25)
    gradient = jax.grad(lambda layers, x: jnp.square(dense(layers, x) - x).sum() / 2000)

    def update(state: Any, step: Any) -> Any:
        def add(total: Any, x: Any) -> Any:
            return jax.tree.map(jnp.add, total, gradient(state[0], x)), None

        return adam(state, lax.scan(add, jax.tree.map(jnp.zeros_like, state[0]), blocks)[0], step)

    return looped(update, adam_state(mlp(25, 2000, 25)), 1, options)


def detector_step(options: dict[str, Any], pool: Pool) -> Steps:
    x, targets = uniform(8, 96, 96, 3), coins(8, 24, 24, 1)
    widths = itertools.pairwise([3, 12, 16, 24, 24, 24])
    parameters = [*(layer(3, 3, a, b) for a, b in widths), layer(1, 1, 24, 1)]

    def loss(layers: Any) -> Any:
        h = x
        for filters in layers[:2]:
            h = relu(pool(conv(filters, h, "SAME")))
        for filters, dilation in zip(layers[2:5], (1, 2, 4), strict=True):
            h = relu(conv(filters, h, "SAME", dilation))
        logits = conv(layers[5], h, "SAME")
        weights = lax.stop_gradient(1 + 3 * jnp.abs(sigmoid(logits) - targets))
        return (weights * log_losses(logits, targets)).sum() / weights.sum()

    def update(state: Any, step: Any) -> Any:
        return adam(state, jax.grad(loss)(state[0]), step)

    return looped(update, adam_state(parameters), 1, options)


def variants(make: Callable[..., Steps], *choices: tuple[Any, ...]) -> list[Callable[[], Steps]]:
    return [partial(make, *chosen) for chosen in itertools.product(OPTIONS, *choices)]


OPTIONS: tuple[dict[str, Any], ...] = ({}, {"xla_cpu_prefer_vector_width": 512})
POOLS = (pool_by_windows, pool_by_reshaping)
VARIANTS: Variants = {
    "alfr_step": variants(alfr_step, (1, 50)),
    "cnn_step": variants(cnn_step, POOLS, (1, 20)),
    "cnn_inference": variants(cnn_inference, POOLS, (30, 120)),
    "autoencoder_step": variants(autoencoder_step, (8, 16, 40)),
    "detector_step": variants(detector_step, POOLS),
}

if __name__ == "__main__":
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    serve(jax.__version__, VARIANTS)
