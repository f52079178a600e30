#!/usr/bin/env python3
"""Writes the waltz beside this script: the sound, and its two layers as Sonic Visualiser would
export them."""
import math
import pathlib
import struct
import wave

RATE = 11025
BEAT = 0.35  # Seconds. There are three to a bar.
LEAD_IN = 0.35
# MIDI pitch and beats.
MELODY = [(72, 1), (76, 1), (79, 1), (81, 2), (79, 1), (77, 1), (74, 1), (77, 1), (76, 3),
          (72, 1), (76, 1), (79, 1), (84, 2), (81, 1), (79, 1), (77, 1), (71, 1), (72, 3)]
# A root for each bar.
BASS = [48, 53, 55, 48, 48, 53, 55, 48]


def pluck(samples, start, pitch, seconds, level):
    """Adds a note whose upper partials die away first."""
    step = 2 * math.pi * 440 * 2 ** ((pitch - 69) / 12) / RATE
    count = round(seconds * RATE)
    for i in range(count):
        envelope = min(1, i / 40, (count - i) / 400)
        tone = sum(math.sin(n * step * i) * math.exp(-2.5 * n * i / RATE) / n**1.5
                   for n in (1, 2, 3))
        samples[round(start * RATE) + i] += 0.25 * level * envelope * tone


def main():
    folder = pathlib.Path(__file__).parent
    samples = [0.0] * round((LEAD_IN + (3 * len(BASS) + 1) * BEAT) * RATE)
    notes, beats = [], []

    beat = 0
    for pitch, length in MELODY:
        start, level = LEAD_IN + beat * BEAT, 1 if beat % 3 == 0 else 0.6
        pluck(samples, start, pitch, (length + 0.5) * BEAT, level)
        notes.append(f'{start:.9f},{pitch},{(length - 0.7) * BEAT:.9f},{level}\n')
        beat += length
    for bar, root in enumerate(BASS):
        start = LEAD_IN + 3 * bar * BEAT
        pluck(samples, start, root, 1.5 * BEAT, 1)
        for offbeat in (1, 2):
            pluck(samples, start + offbeat * BEAT, root + 7, 0.7 * BEAT, 0.35)
        beats.append(f'{start:.9f},Bar {bar + 1}\n')

    (folder / 'melody.csv').write_text(''.join(notes))
    (folder / 'bars.csv').write_text(''.join(beats))
    with wave.open(str(folder / 'waltz.wav'), 'wb') as sound:
        sound.setparams((1, 2, RATE, 0, 'NONE', ''))
        sound.writeframes(b''.join(struct.pack('<h', round(32767 * s)) for s in samples))


if __name__ == '__main__':
    main()
