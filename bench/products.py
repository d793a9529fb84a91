"""The multiply-adds in each workload's products and convolutions, counted from its layers."""


def training(layers: list[int]) -> int:
    """Forwards, to the weights, and to the inputs of every layer but the first."""
    return 3 * sum(layers) - layers[0]


ENCODER, DECODER, PREDICTOR = [102 * 64, 64 * 64], [64 * 64, 64 * 102], [64]
ADVERSARY = [64 * 64, 64 * 64, 64]
ADVERSARYS_TURN = sum(ENCODER) + training(ADVERSARY)
ACTORS_TURN = training(ENCODER + DECODER + PREDICTOR) + 2 * sum(ADVERSARY)
CNN = [24 * 24 * 10 * 25, 8 * 8 * 20 * 250, 320 * 50, 50 * 10]
DETECTOR = [96 * 96 * 12 * 27, 48 * 48 * 16 * 108, *(24 * 24 * 24 * n for n in (144, 216, 216, 1))]

PRODUCTS = {
    "alfr_step": 128 * (ADVERSARYS_TURN + ACTORS_TURN),
    "cnn_step": 32 * training(CNN),
    "cnn_inference": 9000 * sum(CNN),
    "autoencoder_step": 2000 * training([25 * 2000, 2000 * 25]),
    "detector_step": 8 * training(DETECTOR),
}
