/* The game's sounds, each a sum of decaying tones and of filtered noise. */
#include <dejeweled/game.h>

#include "world/world-struct.h"

/* Every voice fades in, and every sound out, so that none starts or ends with a click. */
#define ATTACK 0.003 /* s */
#define RELEASE 0.02
/* A voice lasts this many of its decay times, by when it is 52 dB down. */
#define DECAYS_HEARD 6
#define PEAK 0.7
#define LOWEST_NOISE 150 /* Hz */

enum { LEAST_RATE = 8000, MOST_RATE = 384000 };

typedef enum { PURE, BELL, WOOD, NOISE } Timbre;

typedef struct {
    Timbre timbre;
    float start;     /* s */
    float frequency; /* Hz. For noise, where its low-pass filter cuts. */
    float glide;     /* The share by which the frequency changes, mostly within the decay time. */
    float decay;     /* Seconds to fall to 1/e. */
    float gain;
} Voice;

/* In Hz, of the equal-tempered scale. */
#define A3 220.00
#define C4 261.63
#define E4 329.63
#define C5 523.25
#define E5 659.26
#define G5 783.99
#define C6 1046.50
#define E6 1318.51
#define G6 1567.98

/* Each list ends with a silent voice. */
#define VOICES(...) ((const Voice[]){__VA_ARGS__, {PURE}})

static const Voice *const sounds[DJ_N_SOUND_KINDS] = {
    [DJ_SOUND_BUTTON] = VOICES({WOOD, 0, 660, 0, 0.016, 1}),
    [DJ_SOUND_BUILD] = VOICES({WOOD, 0, 330, 0.5, 0.035, 1}, {PURE, 0.045, 740, 0, 0.03, 0.4}),
    [DJ_SOUND_ERASE] = VOICES({PURE, 0, 560, -0.55, 0.045, 1}, {NOISE, 0, 1800, -0.5, 0.04, 0.5}),
    [DJ_SOUND_REFUSE] = VOICES({WOOD, 0, 233, 0, 0.035, 1}, {WOOD, 0.1, 185, 0, 0.05, 1}),
    [DJ_SOUND_IMPACT] = VOICES({WOOD, 0, 260, -0.3, 0.028, 1}, {NOISE, 0, 1400, -0.6, 0.012, 0.9}),
    [DJ_SOUND_BREAK] =
        VOICES({NOISE, 0, 4200, -0.6, 0.025, 1.4}, {WOOD, 0, 480, -0.4, 0.03, 0.6},
               {NOISE, 0.045, 2600, -0.5, 0.02, 0.8}, {NOISE, 0.1, 1900, -0.5, 0.03, 0.45}),
    [DJ_SOUND_CHIME] = VOICES({BELL, 0, G5, 0, 0.11, 1}),
    [DJ_SOUND_COLLECT] = VOICES({BELL, 0, C6, 0, 0.06, 0.8}, {BELL, 0.06, G6, 0, 0.12, 1}),
    [DJ_SOUND_WIN] = VOICES({BELL, 0, C5, 0, 0.16, 0.8}, {BELL, 0.1, E5, 0, 0.16, 0.8},
                            {BELL, 0.2, G5, 0, 0.18, 0.8}, {BELL, 0.32, C6, 0, 0.3, 1},
                            {PURE, 0.32, C4, 0, 0.3, 0.5}, {PURE, 0.32, G5, 0, 0.3, 0.3},
                            {BELL, 0.46, E6, 0, 0.24, 0.4}, {BELL, 0.56, G6, 0, 0.24, 0.3}),
    [DJ_SOUND_LOSE] = VOICES({WOOD, 0, E4, 0, 0.1, 0.9}, {WOOD, 0.17, C4, 0, 0.1, 0.9},
                             {WOOD, 0.34, A3, -0.02, 0.18, 1}),
};

/* Each timbre's overtones: a multiple of the frequency, and a strength. They die away sooner. */
static const double overtones[NOISE][2][2] = {
    [BELL] = {{2, 0.3}, {3, 0.12}},
    [WOOD] = {{2, 0.25}, {3.9, 0.18}},
};

static double fade_in(double share)
{
    return share >= 1 ? 1 : 0.5 - 0.5 * dj_cos(DJ_PI * share);
}

static double tone(const Voice *voice, double phase, double envelope, double highest)
{
    double sample = dj_sin(phase);

    for (int i = 0; i < 2; i++) {
        const double *overtone = overtones[voice->timbre][i];
        if (overtone[0] * voice->frequency < highest)
            sample += overtone[1] * envelope * dj_sin(overtone[0] * phase);
    }
    return sample;
}

static void add_voice(float *samples, int count, int rate, const Voice *voice)
{
    double phase = 0, filtered[2] = {0, 0}, rumble = 0;
    uint64_t random = 1;

    for (int first = (int)(voice->start * (double)rate), i = first; i < count; i++) {
        double time = (double)(i - first) / rate, envelope = exp(-time / voice->decay);
        double turn = 2 * DJ_PI * voice->frequency * (1 + voice->glide * (1 - envelope)) / rate;
        double sample;

        if (voice->timbre == NOISE) {
            /* White noise has the same power in each hertz at every rate. */
            double white = (2 * dj_random_next(&random) - 1) * sqrt(rate / 12000.0);
            filtered[0] += (1 - exp(-turn)) * (white - filtered[0]);
            filtered[1] += (1 - exp(-turn)) * (filtered[0] - filtered[1]);
            rumble += 2 * DJ_PI * LOWEST_NOISE / rate * (filtered[1] - rumble);
            sample = filtered[1] - rumble;
        } else {
            sample = tone(voice, phase, envelope, rate / 2.0);
            phase += turn;
        }
        samples[i] += (float)(voice->gain * fade_in(time / ATTACK) * envelope * sample);
    }
}

float *dj_sound_render(DjSoundKind kind, int rate, int *n_samples)
{
    *n_samples = 0;
    DJ_REQUIRE((unsigned)kind < DJ_N_SOUND_KINDS && rate >= LEAST_RATE && rate <= MOST_RATE, NULL);

    const Voice *voices = sounds[kind];
    double seconds = 0, peak = 0;
    int n_voices = 0;

    for (; voices[n_voices].gain > 0; n_voices++)
        seconds = dj_max(seconds, voices[n_voices].start + DECAYS_HEARD * voices[n_voices].decay);

    int count = (int)(seconds * rate);
    float *samples = DJ_NEW(float, count);
    for (int i = 0; i < n_voices; i++)
        add_voice(samples, count, rate, &voices[i]);
    for (int i = 0; i < count; i++)
        peak = dj_max(peak, fabsf(samples[i]));
    for (int i = 0; i < count; i++)
        samples[i] *= (float)(PEAK / peak * fade_in((count - 1 - i) / (RELEASE * rate)));
    *n_samples = count;
    return samples;
}
