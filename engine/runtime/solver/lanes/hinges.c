/* Hinges. With r the arms, w the inverse masses and i the inverse inertias, the impulse that closes
 * the gap C is K^-1 C, where K = sum of w I + i left(r) left(r)'. The arms are those at the start
 * of the substep, as for a rod. */
#include "solver/lanes/gather.h"

typedef struct {
    Vecs arm;
    Vecs reach; /* Where the arm's end will be, from the node. */
    Floats inv_mass, inv_inertia;
} Side;

DJ_INLINE Side read_side(Motion *motions, const HingeBlock *block, int lane, int i)
{
    Motions turning = gather(motions, block->turning.address[i] + lane);
    Vecs arm = flush_vecs(rotate(load_vecs(&block->arms[i], lane), turning.offset));
    Floats spin = flush_tiny(turning.move.x);
    Floats squared = spin * spin + NEGLIGIBLE;
    return (Side){arm, rotate(arm, (Vecs){1 - squared * 0.5F, spin - spin * squared * (1.0F / 6)}),
                  load(block->inv_mass[i], lane), load(block->turning.inv_inertia[i], lane)};
}

INLINE_IF_ROOM void push_side(Motion *motions, const HingeBlock *block, int lane, int i, Side side,
                              Vecs impulse)
{
    add_to_moves(motions, block->address[i] + lane, scale(impulse, side.inv_mass));
    add_to_moves(motions, block->turning.address[i] + lane,
                 (Vecs){cross(side.arm, impulse) * side.inv_inertia, {0}});
}

static __attribute__((noinline)) void raise_alarm(DjSolver *solver, const MotionAddress *addresses,
                                                  unsigned lanes)
{
    for (; lanes; lanes &= lanes - 1)
        stress_node(solver, node_in(addresses[__builtin_ctz(lanes)]));
}

void WIDE(dj_solve_hinges)(DjSolver *solver, const Batch *batch, Pass pass)
{
    Motion *motions = solver->motions;
    HingeBlock *first = solver->hinges.items + batch->first;

    for (HingeBlock *block = first; block < first + batch->count; block++) {
        EACH_LANE(lane) {
            Motions between =
                gather_between(motions, block->address[0] + lane, block->address[1] + lane);
            Side a = read_side(motions, block, lane, 0);
            Side b = read_side(motions, block, lane, 1);
            Vecs gap = flush_vecs(
                add(add(load_vecs(&block->span, lane), sub(b.reach, a.reach)),
                    add(sub(between.offset, load_vecs(&block->error_offset, lane)), between.move)));
            Floats inv_mass = a.inv_mass + b.inv_mass;
            Vecs turned_a = scale(a.arm, a.inv_inertia);
            Vecs turned_b = scale(b.arm, b.inv_inertia);
            Floats xx = inv_mass + turned_a.y * a.arm.y + turned_b.y * b.arm.y;
            Floats yy = inv_mass + turned_a.x * a.arm.x + turned_b.x * b.arm.x;
            Floats xy = turned_a.x * a.arm.y + turned_b.x * b.arm.y;
            /* The determinant is at least the square of the inverse mass, rounding aside. */
            Floats inverse = 1 / at_least(most(xx * yy - xy * xy, inv_mass * inv_mass), TINY);
            Vecs impulse = flush_vecs(
                (Vecs){(yy * gap.x + xy * gap.y) * inverse, (xy * gap.x + xx * gap.y) * inverse});
            unsigned alarms = bits_of(squared_length(gap) >
                                      at_least(load(block->squared_alarm, lane), NEGLIGIBLE));

            store_vecs(&block->applied, lane,
                       pass == PASS_BACK ? add(impulse, load_vecs(&block->applied, lane))
                                         : impulse);
            push_side(motions, block, lane, 0, a, impulse);
            push_side(motions, block, lane, 1, b, (Vecs){-impulse.x, -impulse.y});
            if (alarms)
                raise_alarm(solver, block->address[1] + lane, alarms);
        }
    }
}
