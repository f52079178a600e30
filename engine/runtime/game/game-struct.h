/* The inside of a game, and what its files ask of each other. */
#pragma once

#include <dejeweled/game.h>

#include "game/allowances.h"
#include "game/copies.h"
#include "game/effects.h"
#include "game/hearing.h"
#include "game/judge.h"
#include "game/maker.h"
#include "game/save.h"
#include "game/stroke.h"

/* What is worked out once for each of the pack's levels. */
typedef struct {
    bool has_goal;
    double par;
} DjLevelFacts;

typedef enum { DJ_OFFER_TOOL, DJ_OFFER_STAMP, DJ_OFFER_MOVE, DJ_OFFER_ERASE } DjOfferKind;

typedef struct {
    DjOfferKind kind;
    DjToolStatus status;
    DjTypedTool with;
    const DjPart *allow;
} DjGameOffer;

/* A state of the build, for undo. */
typedef struct {
    DjPart *solution; /* Its input is replayed. */
    int frame;        /* Up to which a level that is played by hand is replayed at once. */
} DjBuildStep;

typedef DJ_ARRAY(DjBuildStep) DjBuildSteps;

/* The player's parts. They have no empty slot among them, so that a run of them has the same hash
 * as a run of their stored form. */
typedef struct {
    DjLevel *bare; /* The level, with the tools that are not yet earned locked. */
    DjLevel *level;
    int first_slot;
    double cost;
    int n_faults;
    char *objection;   /* The first of those. */
    DjInputLog script; /* The input that came with it, which each run replays. */
    DjBuildSteps past, future;
    int selected;     /* A slot, or -1. */
    int last_setting; /* The index of the one that the last step changed, or -1. */
} DjBuild;

/* A change to the build that has not been made yet. */
typedef struct {
    DjLevel *level; /* NULL for none. */
    double cost;
    char *objection;
} DjDraft;

typedef enum { DJ_HAND_FREE, DJ_HAND_MAKES, DJ_HAND_MOVES, DJ_HAND_PANS, DJ_HAND_PLAYS } DjHandUse;

/* The pointer, and what it is in the middle of. */
typedef struct {
    DjHandUse use; /* Of the press that is under way. */
    bool is_over, has_dragged;
    unsigned flags; /* DjPointerFlags */
    DjVec pixels, pressed_pixels;
    DjVec at, pressed_at; /* In the world. */
    DjSpot spot;          /* Where the pointer has snapped to. */
    DJ_ARRAY(DjSpot) spots;
    bool has_just_begun; /* This press gave the first of them. */
    bool leads_on;       /* The first is the end of the link that was last made. */
    DjPoints path;
    bool is_halted; /* The rules let the path go no further. */
    int target;     /* The slot of the part that it would move, erase or set a part in; or -1. */
    DjVec tapped_pixels;
    double since_tap; /* Seconds. */
} DjHand;

typedef struct {
    DjWorld *world;             /* NULL while building. */
    DjFrame *previous, *latest; /* What is shown lies between these. */
    double owed;                /* Frames that the clock is ahead by. */
    int skip_to;                /* Frames before this are stepped through unseen. */
    int n_idle_frames;
    int decided_frame;
    bool is_broken_down; /* The world can step no further. */
    bool is_grabbing;
    bool has_move; /* The pointer has moved since the last input. */
    DjVec pointer;
    bool is_followed;
    DjVec followed; /* Where the view was last wanted. */
    double last_jolt;
    int last_impact_frame, last_tick_frame;
} DjGameRun;

typedef struct {
    DjAction action;
    bool is_down;
} DjGameKey;

enum { DJ_MOST_SOUNDS = DJ_N_SOUND_KINDS + 16 };

/* Lines in the world. Each line's points follow the last's. */
typedef struct {
    DjPoints points;
    DJ_ARRAY(struct DjLineEnd {
        int end;
        DjColor color;
    }) lines;
} DjLines;

typedef struct {
    int slot; /* Of a particle, or of the first plate of a body. */
    DjPoints points;
} DjTrack;

typedef struct {
    int width, height;
    DjBox clear;
    DjVec counter;
    bool has_counter;
    DjCamera fitted; /* Of the level, into `clear`. */
    double zoom;
    DjVec pan, follow; /* Metres from the fitted centre. */
    bool is_easing;
} DjGameView;

typedef struct {
    const DjProperty *property;
    int axis; /* Of a vector. */
    DjSetting shown;
    char *label, *text;
} DjGameSetting;

struct DjGame {
    DjPack *pack;
    DjLevelFacts *facts;
    DjSave save; /* Its first levels are the pack's, in order. */
    bool is_unsaved;
    bool is_build_unsaved; /* The save does not have the build as it now is. */
    unsigned revision;

    int level;
    DjPhase phase;
    bool is_by_hand, takes_pointer, needs_no_moves, is_replay, is_slow;
    DjMusic music;
    double clock; /* Seconds in this level, for animations. */
    DjBuild build;
    DjDraft draft;
    DJ_ARRAY(DjGameOffer) offers;
    int tool;
    DJ_ARRAY(DjGameSetting) settings;
    DjHand hand;
    char *notice; /* Shown as an objection until the next press or edit. */

    DjGameRun run;
    DjInputLog input; /* Of this run, or the last. */
    DJ_ARRAY(DjGameKey) keys;
    int n_buttons; /* The first of those, which players see. The rest share a key with one. */
    DJ_ARRAY(DjEvent) events;
    DJ_ARRAY(DjProgress) goals;
    DJ_ARRAY(double) reached; /* By each of the world's goals, a frame ago. */
    char *verdict;
    int stars, next_level;
    bool is_best;

    DJ_ARRAY(DjTrack) trail;
    DjLines traces;
    bool are_traces_stale;
    DjGameView view;
    DjEffects effects;
    DjSound sounds[DJ_MOST_SOUNDS]; /* Those that are due, at most one of a kind and an asset. */
    int n_sounds;
    unsigned replaced_sounds; /* A bit for each kind that a part's own stands for in this frame. */
};

static inline DjLevelSave *dj_game_level_save(const DjGame *game)
{
    return &game->save.levels.items[game->level];
}

static inline const DjPart *dj_game_rules(const DjGame *game)
{
    return dj_level_get(game->build.bare, DJ_SLOT_RULES);
}

static inline bool dj_game_has_parts(const DjGame *game)
{
    return dj_level_n_slots(game->build.level) > game->build.first_slot;
}

/* NULL if the level has no tools. */
static inline const DjGameOffer *dj_game_offer(const DjGame *game)
{
    return game->tool >= 0 ? &game->offers.items[game->tool] : NULL;
}

static inline bool dj_game_is_touched(const DjGame *game)
{
    return game->hand.flags & DJ_POINTER_TOUCH;
}

static inline DjVec dj_round_to_millimetre(DjVec at)
{
    return dj_vec(round(at.x * 1000) / 1000 + 0.0, round(at.y * 1000) / 1000 + 0.0);
}

/* ---- game.c ---- */

/* Sets up the level with no parts of the player's, whether or not it is open. */
void dj_game_begin_level(DjGame *game, int level, bool is_replay);

/* ---- level-map.c ---- */

bool dj_game_is_open(const DjGame *game, int level);
void dj_game_lock_tools(const DjGame *game, DjLevel *level);
/* Each sets the stars, the verdict and the next level. `reason` is translated. */
void dj_game_record_win(DjGame *game);
void dj_game_record_loss(DjGame *game, const char *reason, bool may_demote);

/* ---- storing.c ---- */

/* Brings the save up to date with the build. */
void dj_game_store_build(DjGame *game);
void dj_game_restore_build(DjGame *game);

/* ---- build.c ---- */

void dj_draft_clear(DjDraft *draft);
/* Takes `level`, a changed copy of the build's, brings it within the ranges and judges it. */
void dj_game_propose(DjGame *game, DjLevel *level);
/* Makes the draft the build, as a step that can be undone, or else refuses it with a sound. */
bool dj_game_commit(DjGame *game, int selected);
/* Without a step to undo. A level that is played by hand starts, and skips to `frame`. */
bool dj_game_load_build(DjGame *game, const DjPart *solution, int frame, DjFault *fault);
/* Judges the build afresh, and updates all that follows from it. */
void dj_game_review_build(DjGame *game);
void dj_game_remember_step(DjGame *game);
void dj_game_clear_build(DjGame *game);
/* Removes one of the player's parts, with all of its stamp. */
void dj_game_erase(DjGame *game, int slot);

/* ---- offers.c, settings.c ---- */

void dj_game_list_offers(DjGame *game);
void dj_game_count_offers(DjGame *game);
/* NULL if it is not on offer. */
const DjGameOffer *dj_game_find_offer(const DjGame *game, const char *name);
/* For making parts with the chosen tool in `level`. */
DjMaker dj_game_maker(const DjGame *game, DjLevel *level);
void dj_game_list_settings(DjGame *game);
/* Gives the part the nearest value that the setting's control has. */
void dj_setting_apply(DjPart *part, const DjGameSetting *setting, double value);
void dj_game_select(DjGame *game, int slot);

/* ---- snap.c ---- */

typedef struct {
    bool no_particles, to_lines, to_plates;
    const DjVec *from; /* The last point, from which angles are measured; or NULL. */
    int ignored;       /* A particle, with the lines on it. 0 for none. */
} DjSnapping;

/* How near, in metres, the pointer must come to something. */
double dj_game_reach(const DjGame *game);
DjSpot dj_game_snap(const DjGame *game, DjVec at, DjSnapping snapping);
/* Draws a point towards `from` until it is within this many metres, and rounds it. */
DjVec dj_hold_within(DjVec at, DjVec from, double longest);
/* The player's part at this point, or -1. A particle that another part hides is never given. */
int dj_game_pick(const DjGame *game, DjVec at);
/* The part at this point in which the chosen tool may set its part, or -1. */
int dj_game_pick_host(const DjGame *game, DjVec at);

/* ---- making.c and moving.c: what the pointer does while building ---- */

void dj_making_press(DjGame *game);
void dj_making_move(DjGame *game);
void dj_making_release(DjGame *game);
/* Translated. */
const char *dj_making_prompt(const DjGame *game);
/* Adds to `level`, a copy of the build's, what the chosen tool makes when the pointer chooses these
 * points in turn. A stroke has its particles at them. Nothing is judged. False if they are too few,
 * or if two are one spot. */
bool dj_making_replay(DjGame *game, const DjVec *points, int count, DjLevel *level);
void dj_moving_move(DjGame *game);
void dj_moving_release(DjGame *game);

/* ---- pointer.c ---- */

/* Drops whatever the pointer was in the middle of building. */
void dj_game_drop_gesture(DjGame *game);
const char *dj_game_prompt(const DjGame *game);

/* ---- run.c and playing.c ---- */

bool dj_game_start_run(DjGame *game, int skip_to, DjFault *fault);
void dj_game_end_run(DjGame *game);
bool dj_game_is_run_moving(const DjGame *game);
/* Notes the level's keys, its soundtrack and whether it takes the pointer. */
void dj_game_survey_level(DjGame *game);
/* Gives the world a move of the pointer that has been held back, since a frame needs only one. */
void dj_game_flush_move(DjGame *game);
void dj_game_send_held_keys(DjGame *game);
/* Returns whether the run has a use for it. */
bool dj_game_play_pointer(DjGame *game, DjPointerAction action);

/* ---- feedback.c ---- */

void dj_game_play_sound(DjGame *game, DjSoundKind kind, double volume, double pitch);
/* Lets the parts sound a loss that the game has declared, and that their world knows nothing of. */
void dj_game_announce_loss(DjGame *game);
/* Drops the sounds that are due and belong to the run's parts. */
void dj_game_drop_own_sounds(DjGame *game);
void dj_game_tally_goals(DjGame *game);
/* Turns the last frame's events, progress and blows into sounds and effects. */
void dj_game_react(DjGame *game);

/* ---- aids.c and demonstration.c ---- */

void dj_game_clear_trail(DjGame *game);
void dj_game_start_trail(DjGame *game);
void dj_game_extend_trail(DjGame *game);
void dj_game_paint_aids(DjGame *game, DjPainter *painter);
bool dj_game_is_demonstrating(const DjGame *game);
void dj_game_paint_demonstration(const DjGame *game, DjPainter *painter);

/* ---- view.c ---- */

void dj_game_fit_view(DjGame *game);
void dj_game_ease_view(DjGame *game, double seconds);
