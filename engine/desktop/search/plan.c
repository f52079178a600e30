#include "search/plan.h"

#include <glib.h>

#include "search/chance.h"

#define FINEST_POINT 0.001 /* Metres. */
#define FINEST_DIAL (1.0 / 300)

void dj_dials_clear(DjDials dials)
{
    for (int i = 0; i < DJ_MOST_DIALS; i++)
        dials[i] = NAN;
}

bool dj_dials_are_clear(const DjDials dials)
{
    for (int i = 0; i < DJ_MOST_DIALS; i++)
        if (!isnan(dials[i]))
            return false;
    return true;
}

DjPiece dj_piece_new(int tool)
{
    DjPiece piece = {tool};

    dj_dials_clear(piece.dials);
    dj_dials_clear(piece.end_dials);
    return piece;
}

DjVec dj_piece_centre(const DjPiece *piece)
{
    DjVec centre = {0, 0};

    for (int i = 0; i < piece->n_points; i++)
        centre = dj_vec_add_scaled(centre, piece->points[i], 1.0 / piece->n_points);
    return centre;
}

void dj_plan_add(DjPlan *plan, const DjPiece *piece)
{
    if (plan->n_pieces < DJ_MOST_PIECES)
        plan->pieces[plan->n_pieces++] = *piece;
}

void dj_plan_press(DjPlan *plan, DjPress press)
{
    if (plan->n_presses < DJ_MOST_PRESSES)
        plan->presses[plan->n_presses++] = press;
}

void dj_plan_remove(DjPlan *plan, int index)
{
    if (index >= plan->n_pieces) {
        plan->presses[index - plan->n_pieces] = plan->presses[--plan->n_presses];
        return;
    }
    for (plan->n_pieces--; index < plan->n_pieces; index++)
        plan->pieces[index] = plan->pieces[index + 1];
}

static uint64_t hash_dials(uint64_t hash, const DjDials dials)
{
    for (int i = 0; i < DJ_MOST_DIALS; i++)
        hash = dj_hash_cell(hash, isnan(dials[i]) ? -1 : dials[i], FINEST_DIAL);
    return hash;
}

uint64_t dj_plan_hash(const DjPlan *plan)
{
    uint64_t sum = 0;

    for (const DjPiece *piece = plan->pieces; piece < plan->pieces + plan->n_pieces; piece++) {
        uint64_t hash = hash_dials(hash_dials(piece->tool, piece->dials), piece->end_dials);

        for (const DjVec *at = piece->points; at < piece->points + piece->n_points; at++)
            hash = dj_hash_cell(dj_hash_cell(hash, at->x, FINEST_POINT), at->y, FINEST_POINT);
        sum += hash;
    }
    for (const DjPress *press = plan->presses; press < plan->presses + plan->n_presses; press++)
        sum += dj_hash_mix(dj_hash_mix(g_str_hash(press->key.name), press->frame), press->n_frames);
    return sum;
}

bool dj_plans_match(const DjPlan *a, const DjPlan *b)
{
    for (int i = 0; i < a->n_pieces && i < b->n_pieces; i++)
        if (a->pieces[i].tool != b->pieces[i].tool ||
            a->pieces[i].n_points != b->pieces[i].n_points)
            return false;
    return a->n_pieces == b->n_pieces;
}
