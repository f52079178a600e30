/* The synthesised sounds. */
#include "player.h"

static double loudness(const float *samples, int count)
{
    double sum = 0;

    for (int i = 0; i < count; i++)
        sum += samples[i] * samples[i];
    return sqrt(sum / count);
}

static void test_no_sound_clicks_or_clips(void)
{
    static const int rates[] = {22050, 48000, 96000};

    for (int kind = 0; kind < DJ_N_SOUND_KINDS; kind++)
        for (int r = 0; r < DJ_COUNT(rates); r++) {
            int count, edge = rates[r] / 5000;
            g_autofree float *samples = dj_sound_render(kind, rates[r], &count);
            double mean = 0;

            g_assert_cmpfloat((double)count / rates[r], >, 0.05);
            g_assert_cmpfloat((double)count / rates[r], <, 2.5);
            for (int i = 0; i < count; i++) {
                g_assert_cmpfloat(fabsf(samples[i]), <,
                                  i < edge || i >= count - edge ? 0.02 : 0.71);
                mean += samples[i] / (double)count;
            }
            assert_near(mean, 0, 0.005);
            g_assert_cmpfloat(loudness(samples, count), >, 0.05);
        }
}

/* The chime is a G5. */
static void test_pitch_is_the_same_at_every_rate(void)
{
    for (int rate = 16000; rate <= 64000; rate *= 2) {
        int count, n_rises = 0;
        g_autofree float *samples = dj_sound_render(DJ_SOUND_CHIME, rate, &count);

        for (int i = rate / 4; i < rate / 2; i++)
            n_rises += samples[i] < 0 && samples[i + 1] >= 0;
        assert_near(4 * n_rises, 784, 5);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sound/clean", test_no_sound_clicks_or_clips);
    g_test_add_func("/sound/pitch", test_pitch_is_the_same_at_every_rate);
    return g_test_run();
}
