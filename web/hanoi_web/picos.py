"""Where each Pico's MicroPython comes from."""

from hanoi.image.boards import MODELS


def downloads() -> dict[str, str]:
    return {
        model.title: f"https://micropython.org/download/{model.micropython_name}/"
        for model in MODELS.values()
    }
