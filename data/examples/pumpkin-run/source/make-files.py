#!/usr/bin/env python3
"""Writes Pumpkin Run's pictures and sounds into the folder above. Needs rsvg-convert and lame."""
import math
import pathlib
import random
import struct
import subprocess
import tempfile
import wave

SOURCE = pathlib.Path(__file__).parent
RATE = 32000
QUAVER = 0.22  # Seconds. There are eight to a bar.
# MIDI pitches, one to a quaver. 0 lets the last note ring.
MELODY = [67, 71, 74, 0, 76, 74, 71, 0, 72, 0, 76, 79, 76, 0, 72, 0,
          71, 74, 79, 0, 74, 71, 67, 71, 69, 0, 0, 71, 69, 66, 62, 0,
          67, 71, 74, 0, 76, 74, 71, 74, 76, 0, 79, 81, 79, 0, 76, 0,
          74, 0, 71, 74, 72, 69, 66, 69, 67, 0, 71, 0, 67, 0, 0, 0]
# The root of a major chord for each half of a bar.
ROOTS = [43, 43, 48, 48, 43, 43, 50, 50, 43, 43, 48, 48, 43, 50, 43, 43]
# The strengths of the harmonics.
BANJO, BASS, BELL, REED = (1, 0.7, 0.5, 0.35, 0.2), (1, 0.5, 0.15), (1, 0, 0.3), (1, 0.8, 0.9, 0.5)


def silence(seconds):
    return [0.0] * round(seconds * RATE)


def add_note(samples, start, pitch, seconds, level, harmonics, decay):
    """Harmonic n fades n times as fast as `decay`, per second. What passes the end goes to the
    start, so that a loop has no seam."""
    step = 2 * math.pi * 440 * 2 ** ((pitch - 69) / 12) / RATE
    first, count = round(start * RATE), round(seconds * RATE)
    for i in range(count):
        tone = sum(strength * math.sin(n * step * i) * math.exp(-decay * n * i / RATE)
                   for n, strength in enumerate(harmonics, 1))
        samples[(first + i) % len(samples)] += level * min(1, i / 60, (count - i) / 600) * tone


def tune():
    samples = silence(len(MELODY) * QUAVER)
    for i, pitch in enumerate(MELODY):
        if pitch:
            add_note(samples, i * QUAVER, pitch, 3 * QUAVER, 1, BANJO, 4)
    for i, root in enumerate(ROOTS):
        add_note(samples, 4 * i * QUAVER, root - 5 * (i % 2), 2 * QUAVER, 1.3, BASS, 3)
        for interval in (12, 16, 19):
            add_note(samples, (4 * i + 2) * QUAVER, root + interval, QUAVER, 0.35, BANJO, 8)
    return samples


def run_of(pitches, gap, ring, harmonics, decay):
    samples = silence(gap * len(pitches) + ring)
    for i, pitch in enumerate(pitches):
        add_note(samples, i * gap, pitch, ring, 1, harmonics, decay)
    return samples


def horn():
    samples = silence(0.5)
    for start, seconds in ((0, 0.13), (0.18, 0.28)):
        for pitch in (67, 71):
            add_note(samples, start, pitch, seconds, 1, REED, 0.3)
    return samples


def knock(hertz, seconds):
    """A tone that falls by an octave as it dies away, and a short burst of noise."""
    noise, count = random.Random(1), round(seconds * RATE)
    return [math.sin(2 * math.pi * hertz * i / RATE * (1 - i / count / 4)) * (1 - i / count) ** 3 +
            noise.uniform(-0.4, 0.4) * math.exp(-150 * i / RATE) for i in range(count)]


def write_sound(name, samples, peak=0.8):
    gain = peak * 32767 / max(map(abs, samples))
    with tempfile.NamedTemporaryFile(suffix='.wav') as plain:
        with wave.open(plain.name, 'wb') as sound:
            sound.setparams((1, 2, RATE, 0, 'NONE', ''))
            sound.writeframes(b''.join(struct.pack('<h', round(gain * s)) for s in samples))
        subprocess.run(['lame', '--quiet', '-V', '7', plain.name, SOURCE.parent / f'{name}.mp3'],
                       check=True)


def main():
    for drawing in SOURCE.glob('*.svg'):
        subprocess.run(['rsvg-convert', drawing, '-o', SOURCE.parent / f'{drawing.stem}.png'],
                       check=True)
    write_sound('tune', tune(), peak=0.45)
    write_sound('chime', run_of([88, 95], 0.07, 0.45, BELL, 7))
    write_sound('fanfare', run_of([67, 71, 74, 79, 74, 79, 83], 0.12, 0.8, BANJO, 3))
    write_sound('horn', horn())
    write_sound('bonk', knock(330, 0.16))
    write_sound('thud', knock(120, 0.28))


if __name__ == '__main__':
    main()
