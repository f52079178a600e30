/* The best attempts so far, one for each niche, as in MAP-Elites (Mouret and Clune, 2015). A niche
 * is a design, a rough place and how the run went, so no one idea crowds out the rest. */
#pragma once

#include "search/attempt.h"

typedef struct {
    DjAttempt attempt;
    DjPlan earlier; /* The plan that it came from. */
    uint64_t niche;
    uint64_t design; /* See dj_plan_design(). */
    int n_tries;     /* As a parent, since its niche last gained much. */
} DjElite;

typedef struct {
    const DjWorkshop *shop;
    GPtrArray *leads; /* DjElite that did not win, nearest first. */
    GPtrArray *wins;  /* DjElite, cheapest first. */
} DjArchive;

/* A hash of which tools the plan uses, on which anchors and in which zones, and which keys. */
uint64_t dj_plan_design(const DjWorkshop *shop, const DjPlan *plan);
/* The middle of the plan's points that are on no anchor, or without any, of `shop->reach`. */
DjVec dj_plan_place(const DjWorkshop *shop, const DjPlan *plan);
/* Negative if `a` is the better of two wins: cheaper, then simpler, then quicker. */
int dj_compare_wins(const DjAttempt *a, const DjAttempt *b);

DjArchive dj_archive_new(const DjWorkshop *shop);
void dj_archive_clear(DjArchive *archive);
/* Keeps the attempt if it is the best of its niche. `parent` may be NULL. */
void dj_archive_offer(DjArchive *archive, const DjAttempt *attempt, const DjElite *parent);
/* Puts both lists in order, and drops the worst of a list that is too long. */
void dj_archive_settle(DjArchive *archive);

/* INFINITY if there is no win. */
double dj_archive_least_cost(const DjArchive *archive);
double dj_archive_least_cost_of(const DjArchive *archive, uint64_t design);

/* Each gives the elite that is most due another try, or NULL. The better are tried more often. */
DjElite *dj_archive_choose_win(DjArchive *archive, DjChance *chance);
/* Among those that cost less than `ceiling`, and than any win of their design. */
DjElite *dj_archive_choose_lead(DjArchive *archive, double ceiling, DjChance *chance);
/* A lead that does well at the goals at which this one does badly, or NULL. */
const DjElite *dj_archive_choose_mate(const DjArchive *archive, const DjElite *lead,
                                      DjChance *chance);
