"""Sound as numbers: how loud it is, and how it is brought to a given loudness."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Wave: TypeAlias = NDArray[np.float64]
"""Mono samples, from -1 to 1."""

RATE = 44100


def loudness(samples: Wave, seconds: float) -> float:
    """Of the loudest stretch of so many `seconds`, in decibels below full scale, weighted much as the ear hears."""
    window = round(seconds * RATE)
    size = 1 << (len(samples) + window).bit_length()
    pitch = np.fft.rfftfreq(size, 1 / RATE)
    # Close to the K-weighting of broadcast meters: rumble counts for little, and treble for 4 dB more.
    weights = pitch**2 / (pitch**2 + 38**2) * np.sqrt(1 + 1.5 * pitch**4 / (pitch**4 + 1680**4))
    energy = np.cumsum(np.fft.irfft(np.fft.rfft(samples, size) * weights) ** 2)
    return float(10 * np.log10((energy[window:] - energy[:-window]).max() / window))


def levelled(samples: Wave, decibels: float, seconds: float, peak: float) -> Wave:
    """At that `loudness`, with whatever would pass `peak` rounded off."""
    for _ in range(2):  # Rounding off takes a little of the loudness, which the second pass gives back.
        samples = peak * np.tanh(samples * 10 ** ((decibels - loudness(samples, seconds)) / 20) / peak)
    return samples


def pcm(samples: Wave) -> bytes:
    """As the mixer takes them."""
    return np.rint(samples * 32767).astype(np.int16).tobytes()
