/* Taylor's series on a reduced range. Only +, -, *, / and rounding to a whole number are used,
 * all of which IEEE 754 defines to the bit. */
#include <dejeweled/geometry.h>
#include <dejeweled/trig.h>

/* pi/2 in two parts. The first has 33 bits, so its product with a count of turns is exact. */
#define QUARTER_TURN_HIGH 0x1.921fb544p+0
#define QUARTER_TURN_LOW 0x1.0b4611a626331p-34

enum { SINE_TERMS = 9, ARCTANGENT_TERMS = 21 };

static double less_quarter_turns(double angle, double quarters)
{
    return (angle - quarters * QUARTER_TURN_HIGH) - quarters * QUARTER_TURN_LOW;
}

/* cos x for a lowest power of 0, and sin(x) / x for 1. |x| is at most pi/4. */
static double alternating_series(double x, int lowest_power)
{
    double sum = 1;

    for (int power = lowest_power + 2 * SINE_TERMS; power > lowest_power; power -= 2)
        sum = 1 - sum * x * x / (power * (power - 1));
    return sum;
}

/* The sine of `angle` plus a number of quarter turns. */
static double shifted_sine(double angle, int shift)
{
    if (!isfinite(angle))
        return NAN;

    double quarters = round(angle / (DJ_PI / 2));
    double x = less_quarter_turns(angle, quarters);
    int quadrant = (int)(quarters - 4 * floor(quarters / 4)) + shift;
    double value = quadrant & 1 ? alternating_series(x, 0) : x * alternating_series(x, 1);

    return quadrant & 2 ? -value : value;
}

double dj_sin(double angle)
{
    return shifted_sine(angle, 0);
}

double dj_cos(double angle)
{
    return shifted_sine(angle, 1);
}

/* |t| is at most tan(pi/8). */
static double small_arctangent(double t)
{
    double sum = 0;

    for (int term = ARCTANGENT_TERMS; term >= 0; term--)
        sum = 1.0 / (2 * term + 1) - sum * t * t;
    return t * sum;
}

/* The angle of (high, low), where 0 <= low <= high. */
static double octant_angle(double low, double high)
{
    if (high == 0)
        return 0;
    if (low > (M_SQRT2 - 1) * high)
        return DJ_PI / 4 + small_arctangent((low - high) / (low + high));
    return small_arctangent(low / high);
}

double dj_atan2(double y, double x)
{
    double across = fabs(x);
    double up = fabs(y);
    double angle = up > across ? DJ_PI / 2 - octant_angle(across, up) : octant_angle(up, across);

    if (x < 0)
        angle = DJ_PI - angle;
    return y < 0 ? -angle : angle;
}

double dj_wrap_angle(double angle)
{
    if (fabs(angle) <= DJ_PI)
        return angle;

    double wrapped = less_quarter_turns(angle, 4 * round(angle / (2 * DJ_PI)));

    /* Rounding may leave it a last digit outside. */
    return fabs(wrapped) > DJ_PI ? copysign(DJ_PI, wrapped) : wrapped;
}

double dj_angle_between(DjVec from, DjVec to)
{
    return dj_atan2(dj_vec_cross(from, to), dj_vec_dot(from, to));
}

DjVec dj_vec_turn(DjVec v, double angle)
{
    return dj_vec_add_scaled(dj_vec_scale(v, dj_cos(angle)), dj_vec_left(v), dj_sin(angle));
}
