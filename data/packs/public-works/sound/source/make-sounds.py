#!/usr/bin/env python3
"""Writes the pack's sounds into the folder above. Needs lame."""
import array
import math
import pathlib
import random
import subprocess
import tempfile
import wave

FOLDER = pathlib.Path(__file__).parent.parent
RATE = 44100
QUAVER = 0.21  # Seconds. There are six to a bar.
# A slow jig in D minor, as MIDI pitches. 0 holds the last note.
JIG = """62 0 65  69 0 69   67 69 67  65 0 62   60 0 64  67 0 67   72 0 69  67 0 64
         62 0 65  69 0 74   72 74 72  69 0 65   67 0 70  69 67 64  62 0 0   62 0 69
         74 0 74  72 0 69   70 0 74   70 0 65   69 0 72  69 0 65   67 0 0   64 0 60
         62 0 65  69 0 74   77 76 74  72 0 69   70 0 67  69 67 64  62 0 0   0 0 0"""
# A bass note for each half of a bar.
BASS = """50 45  50 45  48 43  48 43  50 45  53 48  43 45  50 45
          50 45  46 53  53 48  48 43  50 45  53 48  43 45  50 50"""
# The strengths of the harmonics.
CONCERTINA, TUBA, BRASS = (1, 0.3, 0.4, 0.1, 0.12), (1, 0.6, 0.25), (1, 0.9, 0.8, 0.6, 0.4, 0.25)


def times(seconds):
    return (i / RATE for i in range(round(seconds * RATE)))


def layered(seconds, *layers):
    """Each layer is a start, a level and samples. What passes the end goes to the start, so that a
    loop has no seam."""
    total = [0.0] * round(seconds * RATE)
    for start, level, samples in layers:
        for i, sample in enumerate(samples, round(start * RATE)):
            total[i % len(total)] += level * sample
    return total


def blown(pitch, seconds, harmonics, swell=0.03):
    turn = math.tau * 440 * 2 ** ((pitch - 69) / 12)
    return [min(1, t / swell, (seconds - t) / swell) *
            sum(strength * math.sin(n * turn * t) for n, strength in enumerate(harmonics, 1))
            for t in times(seconds)]


def rung(hertz, seconds, ratios):
    """Something struck, whose modes are these multiples of `hertz`. The higher die sooner."""
    return [sum(math.sin(math.tau * hertz * ratio * t) * math.exp(-5 * ratio ** 0.5 * t / seconds) / n
                for n, ratio in enumerate(ratios, 1)) * min(1, t / 0.002, (seconds - t) / 0.02)
            for t in times(seconds)]


def rush(seconds, first_hertz, last_hertz, attack):
    """Noise that dies away, through two low-pass filters whose cut-off slides."""
    chance, once, twice, samples = random.Random(1), 0, 0, []
    for t in times(seconds):
        share = 1 - math.exp(-math.tau * first_hertz * (last_hertz / first_hertz) ** (t / seconds) / RATE)
        once += share * (chance.uniform(-1, 1) - once)
        twice += share * (once - twice)
        samples.append(twice / share ** 0.5 * min(1, t / attack) * (1 - t / seconds) ** 3)
    return samples


def jig():
    pitches = [int(word) for word in JIG.split()]
    starts = [i for i, pitch in enumerate(pitches) if pitch]
    tune = [(start * QUAVER, 1, blown(pitches[start], (min(end - start, 4) - 0.2) * QUAVER, CONCERTINA))
            for start, end in zip(starts, starts[1:] + [len(pitches)])]
    bass = [(3 * i * QUAVER, 0.9, blown(int(word), 1.6 * QUAVER, TUBA, 0.05))
            for i, word in enumerate(BASS.split())]
    return layered(len(pitches) * QUAVER, *tune, *bass)


def toots(pitches, swell, *spans):
    return layered(sum(spans[-1]), *((start, 1, blown(pitch, seconds, BRASS, swell))
                                     for start, seconds in spans for pitch in pitches))


def splash():
    """A bubble's pitch rises as it nears the surface."""
    chance, bubbles = random.Random(2), []
    for _ in range(12):
        start, hertz = chance.uniform(0.05, 0.65), chance.uniform(350, 1100)
        bubbles.append((start, 0.35 * (1 - start),
                        [math.sin(math.tau * hertz * t * (1 + 5 * t)) * math.exp(-50 * t)
                         for t in times(0.12)]))
    return layered(0.9, (0, 1, rush(0.9, 4500, 1200, 0.03)), (0, 0.5, rung(110, 0.2, (1,))), *bubbles)


def glass():
    chance = random.Random(3)
    return layered(0.8, (0, 1, rush(0.15, 9000, 5000, 0.002)),
                   *((0.04 * i * chance.uniform(0.7, 1), 0.5 / (1 + i / 3),
                      rung(chance.uniform(2000, 4200), 0.25, (1, 1.7))) for i in range(12)))


def write(name, samples, peak=0.6):
    gain = peak * 32767 / max(map(abs, samples))
    with tempfile.TemporaryFile() as plain:
        with wave.open(plain, 'wb') as sound:
            sound.setparams((1, 2, RATE, 0, 'NONE', ''))
            sound.writeframes(array.array('h', (round(gain * sample) for sample in samples)))
        plain.seek(0)
        subprocess.run(['lame', '--quiet', '-V', '9', '--resample', '44.1', '-', FOLDER / f'{name}.mp3'],
                       stdin=plain, check=True)


def main():
    # Music has no volume of its own in a level, so it is made quiet here.
    write('jig', jig(), peak=0.14)
    write('horn', toots((65, 69), 0.012, (0, 0.14), (0.2, 0.35)), peak=0.45)
    write('hooter', toots((50, 57), 0.09, (0, 1.2)), peak=0.5)
    write('splash', splash())
    write('bell', rung(587, 1.5, (1, 2, 2.4, 3, 4.1)))
    write('gong', rung(147, 2.4, (1, 1.52, 2.03, 2.71, 3.44, 4.2, 5.63, 7.1)))
    write('blast', layered(1.5, (0, 1, rush(1.5, 1800, 90, 0.003)), (0, 0.6, rung(62, 0.7, (1, 1.5)))), 0.8)
    write('glass', glass())
    write('clank', layered(0.5, (0, 1, rung(233, 0.5, (1, 2.76, 5.4, 8.93))),
                           (0, 1, rush(0.05, 5000, 2000, 0.001))))
    write('thump', layered(0.25, (0, 1, rung(140, 0.25, (1, 1.6, 2.9))),
                           (0, 0.8, rush(0.06, 1500, 500, 0.001))))
    write('click', rung(1500, 0.06, (1, 2.3)), peak=0.4)


if __name__ == '__main__':
    main()
