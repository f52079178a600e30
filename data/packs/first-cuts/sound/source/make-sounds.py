#!/usr/bin/env python3
"""Writes the pack's sounds into the folder above. Needs lame."""
import math
import pathlib
import random
import struct
import subprocess
import tempfile
import wave

FOLDER = pathlib.Path(__file__).parent.parent
RATE = 44100
BEAT = 0.3  # Seconds. There are three to a bar.
# MIDI pitches, one to a beat. 0 holds the last note.
WALTZ = [72, 77, 81, 84, 0, 81, 82, 81, 79, 76, 0, 72, 76, 79, 82, 86, 0, 84, 83, 84, 81, 77, 0, 0,
         81, 80, 81, 84, 0, 87, 86, 82, 79, 74, 0, 79, 77, 81, 84, 82, 79, 76, 77, 0, 72, 77, 0, 0]
F, C7, F7, G_MINOR = (57, 60, 65), (58, 60, 64), (57, 60, 63), (58, 62, 67)
# A bass note and a chord for each bar.
BARS = [(53, F), (48, F), (55, C7), (48, C7), (55, C7), (48, C7), (53, F), (48, F),
        (53, F), (48, F7), (55, G_MINOR), (46, G_MINOR), (48, F), (48, C7), (53, F), (48, F)]
# The strengths of the harmonics.
PIPE, BOURDON = (1, 0.35, 0.25, 0.08), (1, 0.5, 0.3)


def sampled(seconds, wave_at):
    """The last 10 ms fade, so that the end does not click."""
    count = round(seconds * RATE)
    return [wave_at(i / RATE) * min(1, (count - i) / 441) for i in range(count)]


def mix(samples, start, sound, level=1):
    """What passes the end goes to the start, so that a loop has no seam."""
    for i, sample in enumerate(sound, round(start * RATE)):
        samples[i % len(samples)] += level * sample


def struck(seconds, partials, hiss=0, hiss_decay=200):
    """Each partial is a frequency, a strength and a decay per second."""
    noise = random.Random(1)
    return sampled(seconds, lambda t: hiss * noise.uniform(-1, 1) * math.exp(-hiss_decay * t) + sum(
        strength * math.sin(math.tau * hertz * t) * math.exp(-decay * t)
        for hertz, strength, decay in partials))


def glide(seconds, hertz_at, level_at, harmonics=(1,)):
    phase = 0

    def wave_at(t):
        nonlocal phase
        phase += math.tau * hertz_at(t) / RATE
        return level_at(t) * sum(s * math.sin(n * phase) for n, s in enumerate(harmonics, 1))
    return sampled(seconds, wave_at)


def pipe(pitch, seconds, harmonics):
    hertz = 440 * 2 ** ((pitch - 69) / 12)
    return glide(seconds, lambda t: hertz * (1 + 0.004 * math.sin(math.tau * 6.5 * t)),
                 lambda t: min(1, t / 0.02, (seconds - t) / 0.05), harmonics)


def organ():
    samples = [0.0] * round(len(WALTZ) * BEAT * RATE)
    starts = [i for i, pitch in enumerate(WALTZ) if pitch]
    for start, end in zip(starts, starts[1:] + [len(WALTZ)]):
        mix(samples, start * BEAT, pipe(WALTZ[start], (end - start - 0.15) * BEAT, PIPE))
    for bar, (bass, chord) in enumerate(BARS):
        mix(samples, 3 * bar * BEAT, pipe(bass, 0.8 * BEAT, BOURDON), 1.1)
        for beat in (1, 2):
            for pitch in chord:
                mix(samples, (3 * bar + beat) * BEAT, pipe(pitch, 0.45 * BEAT, PIPE), 0.35)
    return samples


def cymbal():
    chance = random.Random(2)
    partials = [(chance.uniform(2500, 9000), 0.12, chance.uniform(3, 7)) for _ in range(30)]
    return struck(1.2, partials, hiss=1, hiss_decay=4.5)


def drum_roll():
    samples, tap = [0.0] * round(1.4 * RATE), struck(0.12, [(190, 0.7, 35), (330, 0.4, 45)], 1, 30)
    for i in range(28):
        mix(samples, i * 0.045, tap, (0.3 + i / 40) * (1 - 0.2 * (i % 2)))
    return samples


def write_sound(name, samples, peak=0.7):
    gain = peak * 32767 / max(map(abs, samples))
    with tempfile.NamedTemporaryFile(suffix='.wav') as plain:
        with wave.open(plain.name, 'wb') as sound:
            sound.setparams((1, 2, RATE, 0, 'NONE', ''))
            sound.writeframes(b''.join(struct.pack('<h', round(gain * s)) for s in samples))
        subprocess.run(['lame', '--quiet', '-V', '9', '--resample', '44.1', plain.name,
                        FOLDER / f'{name}.mp3'], check=True)


def main():
    write_sound('organ', organ(), peak=0.2)
    write_sound('bell', struck(1.4, [(1047, 1, 3), (1051, 0.5, 3), (2110, 0.5, 5), (2890, 0.4, 7),
                                     (4420, 0.2, 12)], hiss=0.5))
    write_sound('boing', glide(0.6, lambda t: (140 + 200 * t) * (1 + 0.2 * math.sin(math.tau * 15 * t)),
                               lambda t: math.exp(-6 * t), (1, 0.6, 0.4, 0.2)))
    write_sound('cymbal', cymbal(), peak=0.6)
    write_sound('whistle', glide(0.7, lambda t: 1700 * 0.2 ** t * (1 + 0.015 * math.sin(math.tau * 8 * t)),
                                 lambda t: min(1, t / 0.04, (0.7 - t) / 0.15), (1, 0.1)), peak=0.4)
    write_sound('drum-roll', drum_roll(), peak=0.6)
    write_sound('pop', glide(0.1, lambda t: 300 + 9000 * t, lambda t: math.exp(-45 * t)))
    write_sound('knock', struck(0.16, [(420, 1, 40), (960, 0.6, 60), (1630, 0.3, 90)], hiss=0.5))


if __name__ == '__main__':
    main()
