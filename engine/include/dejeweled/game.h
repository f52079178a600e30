/* A whole game: a pack's levels, building under their rules, runs, scores and progress. It needs
 * only the C library. Link with `pkg-config --libs dejeweled-runtime-1`.
 *
 * The host, or skin, shows menus, forwards input, draws the shape list, plays sounds and stores
 * bytes. Everything else is decided here. In each of its frames a host calls dj_game_advance(),
 * dj_game_draw() and dj_game_status(), and takes the sounds.
 *
 * A game belongs to one thread at a time. Levels count from 0, and points are in the pixels of the
 * viewport. Text for people comes translated, and is plain text: never treat it as markup. What is
 * const is lent until the next call that takes the game without const. */
#pragma once

#include <dejeweled/runtime/pack.h>
#include <dejeweled/runtime/registry.h>
#include <dejeweled/shapes.h>

DJ_BEGIN_DECLS

/* A registry of the part types and stamps that come with Dejeweled, to which dj_registry_add() can
 * add a game's own. Only libdejeweled-runtime has it; the desktop library loads them as modules. */
DJ_API DjRegistry *dj_registry_new_bundled(void);

typedef struct DjGame DjGame;

/* From the bytes of a .djgame, as dj_pack_read_baked(). The registry must outlive the game. */
DJ_API DjGame *dj_game_open(const DjRegistry *registry, const void *bytes, size_t size,
                            DjFault *fault);
/* Takes `pack`. */
DJ_API DjGame *dj_game_new(DjPack *pack);
DJ_API void dj_game_free(DjGame *game);
DJ_API const DjPack *dj_game_pack(const DjGame *game);

/* ---- Progress ---- */

/* The pack's lasting identity, under which the host stores its progress. */
DJ_API const char *dj_game_id(const DjGame *game);
/* Wins, scores, opened hints and half-made builds, as text. Free it with free(). */
DJ_API char *dj_game_save_progress(DjGame *game);
/* Whether there is progress that dj_game_save_progress() has not yet given. */
DJ_API bool dj_game_has_unsaved_progress(const DjGame *game);
/* Merges stored progress into the game's, and loses no win of either. It keeps what it holds of
 * levels that this pack lacks. Another pack's is refused. The text need not be trusted. */
DJ_API bool dj_game_load_progress(DjGame *game, const char *text, size_t size, DjFault *fault);

/* ---- The level map ---- */

#define DJ_MOST_STARS 3

typedef struct DjLevelStatus {
    const char *title;
    bool has_goal, is_open, is_won;
    int stars;  /* Of the best win; 0 without one. */
    double par; /* The cost that earns all the stars. */
    double best_cost;
    int best_frames;
    const char *id; /* Its lasting identity within the pack. */
    void *reserved[3];
} DjLevelStatus;

DJ_API DjLevelStatus dj_game_level_status(const DjGame *game, int level);
/* The level at which to go on: the first that is open and not won, or else the last played. */
DJ_API int dj_game_suggested_level(const DjGame *game);
/* Makes the list a picture of the level, of this size. */
DJ_API void dj_game_draw_thumbnail(const DjGame *game, int level, DjShapeList *list, int width,
                                   int height);
/* Starts to play a level that is open, with the build that was left there. */
DJ_API bool dj_game_enter(DjGame *game, int level, DjFault *fault);
/* Back to the map. The build is kept. */
DJ_API void dj_game_leave(DjGame *game);

/* ---- In a level ---- */

typedef enum DjPhase {
    DJ_PHASE_MAP, /* In no level. */
    DJ_PHASE_BUILDING,
    DJ_PHASE_RUNNING,
    DJ_PHASE_WON, /* The world still moves, as it does once the level is lost. */
    DJ_PHASE_LOST,
} DjPhase;

typedef struct DjGameStatus {
    /* Changes whenever the phase, the build, the tools, the settings, the hints or the level map
     * may have. */
    unsigned revision;
    DjPhase phase;
    int level; /* Or -1. */
    /* False for a level that is played by hand alone, such as a jigsaw, which runs from the start.
     */
    bool has_run_button;
    bool can_undo, can_redo, can_clear;
    bool is_slow;
    bool is_animating;       /* Without input, the next picture would differ from the last. */
    int tool;                /* The chosen one, or -1. */
    double cost;             /* With the part that is being held. */
    double budget;           /* Or INFINITY. */
    double time, time_limit; /* Seconds, up to the verdict. The limit may be INFINITY. */
    /* Each of these may be NULL. */
    const char *prompt;     /* What to do next with the tool. */
    const char *objection;  /* Why the part that is held, or the build, is against the rules. */
    const char *soundtrack; /* An asset that is to be heard now, at `time` unless it is free. */
    /* Once the level is decided: */
    const char *verdict; /* Why it was lost, and the designer's words on a win or a loss. */
    int stars;
    bool is_best;   /* It beats an earlier win. */
    int next_level; /* The one after a win, or -1; after a loss, this or the one that it demotes to.
                     */
    bool is_replay; /* The run is of a shared build: see dj_game_watch(). */
    bool soundtrack_loops;
    bool is_soundtrack_free; /* It keeps its own time, through building and slow motion too. */
    void *reserved[8];
} DjGameStatus;

DJ_API DjGameStatus dj_game_status(const DjGame *game);
/* The level with the player's parts, which has the pictures and sounds; or NULL on the map. */
DJ_API const DjLevel *dj_game_level(const DjGame *game);
/* The run, for reading its parts and its hash; or NULL. */
DJ_API DjWorld *dj_game_world(DjGame *game);

/* Moves time on by what the host's clock has measured, in whole frames of the simulation, so that
 * a run is the same on every display. A long pause is not caught up. */
DJ_API void dj_game_advance(DjGame *game, double seconds);
/* What happened during the last dj_game_advance(). */
DJ_API const DjEvent *dj_game_events(const DjGame *game, int *count);
/* Makes the list all that there is to see. `flags` adds DjRenderFlags. */
DJ_API void dj_game_draw(DjGame *game, DjShapeList *list, unsigned flags);

/* Starts the run, unless the build is against the rules. */
DJ_API bool dj_game_run(DjGame *game, DjFault *fault);
/* Gives the build back. A level with no run button starts afresh, which can be undone. If a loss
 * has closed the level, this enters the one below. After a replay it enters the level as the player
 * left it or, if that is not open, returns to the map. */
DJ_API void dj_game_stop(DjGame *game);
DJ_API void dj_game_set_slow(DjGame *game, bool is_slow);
/* Leaves out sparkles, flights and other motion that is only decoration. */
DJ_API void dj_game_set_reduced_motion(DjGame *game, bool is_reduced);

/* How far each kind of goal has come. The label is translated. */
DJ_API int dj_game_n_goals(const DjGame *game);
DJ_API DjProgress dj_game_goal(const DjGame *game, int index);

DJ_API int dj_game_n_hints(const DjGame *game);
/* NULL for one that has not been opened. */
DJ_API const char *dj_game_hint(const DjGame *game, int index);
DJ_API void dj_game_open_hint(DjGame *game);

/* ---- The view ---- */

/* `clear` is the part that the host's own controls do not cover, into which the level is fitted. */
DJ_API void dj_game_set_viewport(DjGame *game, int width, int height, DjBox clear);
/* Where the host shows the goals' counter, to which what is collected flies. */
DJ_API void dj_game_set_counter(DjGame *game, DjVec at);
DJ_API DjCamera dj_game_camera(const DjGame *game);
DJ_API void dj_game_pan(DjGame *game, DjVec by);
DJ_API void dj_game_zoom(DjGame *game, double factor, DjVec about);
DJ_API void dj_game_reset_view(DjGame *game);

/* ---- Input ---- */

typedef enum DjPointerAction {
    DJ_POINTER_MOVE, /* With the button down or not. */
    DJ_POINTER_PRESS,
    DJ_POINTER_RELEASE,
    DJ_POINTER_CANCEL,    /* Escape, or a second finger: drops what is being made. */
    DJ_POINTER_SECONDARY, /* A right click, or a long press. */
    DJ_POINTER_LEAVE,
} DjPointerAction;

typedef enum DjPointerFlags {
    DJ_POINTER_TOUCH = 1 << 0,   /* A finger, which reaches further than a mouse. */
    DJ_POINTER_NO_SNAP = 1 << 1, /* Ctrl */
    DJ_POINTER_ANGLES = 1 << 2,  /* Shift: lines keep to steps of 15°. */
} DjPointerFlags;

/* Builds with the chosen tool or, in a run, gives the pointer to the parts that take it. A drag
 * that has nothing else to do pans the view. A finger's double tap is also a secondary click. */
DJ_API void dj_game_pointer(DjGame *game, DjPointerAction action, DjVec at, unsigned flags);

/* The keys that this level answers to in a run. The label is translated. */
DJ_API int dj_game_n_keys(const DjGame *game);
DJ_API DjAction dj_game_key(const DjGame *game, int index);
/* In a level that has no tools, a press also starts the run. */
DJ_API void dj_game_press_key(DjGame *game, int index, bool is_down);

/* ---- Building ---- */

/* The last two tools of a level in which one can build. */
#define DJ_TOOL_MOVE "move"
#define DJ_TOOL_ERASE "erase"

/* A tool, material, stamp or prefab that the level allows and the player has earned. */
typedef struct DjToolStatus {
    const char *name, *label, *hint;
    char key;        /* A lower-case letter, or 0. */
    DjIconFunc icon; /* The plain one, or NULL: see dj_game_draw_tool(). */
    double price;
    bool is_priced_by_length, is_priced_by_area;
    int n_left; /* Or -1 for any number. */
    void *reserved[4];
} DjToolStatus;

DJ_API int dj_game_n_tools(const DjGame *game);
DJ_API DjToolStatus dj_game_tool(const DjGame *game, int index);
/* Makes the list the tool's icon, in a square of DJ_ICON_SIZE pixels. A material's is in its
 * colour, and a prefab's shows its parts, with the level's pictures. */
DJ_API void dj_game_draw_tool(const DjGame *game, int index, DjShapeList *list);
DJ_API void dj_game_choose_tool(DjGame *game, int index);

DJ_API void dj_game_undo(DjGame *game);
DJ_API void dj_game_redo(DjGame *game);
DJ_API void dj_game_erase_selected(DjGame *game);
DJ_API void dj_game_clear(DjGame *game);

/* Something that the rules let a player change in the selected part, which is the last that was
 * built or touched. A flag's value is 0 or 1, and a choice's is its index. */
typedef struct DjSetting {
    const char *label, *unit;
    DjKind kind; /* DJ_NUMBER, DJ_INTEGER, DJ_FLAG or DJ_CHOICE */
    double value, min, max, step;
    const char *text; /* The value, as it is to be shown. */
    void *reserved[4];
} DjSetting;

DJ_API int dj_game_n_settings(const DjGame *game);
DJ_API DjSetting dj_game_setting(const DjGame *game, int index);
/* Changes to one setting that follow each other are undone together. */
DJ_API void dj_game_change_setting(DjGame *game, int index, double value);

/* ---- Sharing ---- */

/* The player's parts and the input of the last run, as a <solution>. The caller releases it. */
DJ_API DjPart *dj_game_solution(const DjGame *game);
/* Makes this the build, as a step that can be undone, even if it is against the rules. A run then
 * replays its input, until the player gives some. */
DJ_API bool dj_game_set_solution(DjGame *game, const DjPart *solution, DjFault *fault);
/* A short code for the same and its level, which is safe in a URL. Free it with free(). */
DJ_API char *dj_game_share(const DjGame *game);
/* Enters the level of a code, or of a link that ends in one, and runs its build as a replay, which
 * earns nothing and leaves the player's own build as it was. The code need not be trusted: one that
 * breaks the rules is refused. */
DJ_API bool dj_game_watch(DjGame *game, const char *code, DjFault *fault);

/* ---- Sound ---- */

typedef enum DjSoundKind {
    DJ_SOUND_BUTTON,
    DJ_SOUND_BUILD,
    DJ_SOUND_ERASE,
    DJ_SOUND_REFUSE,
    DJ_SOUND_IMPACT,
    DJ_SOUND_BREAK,
    DJ_SOUND_CHIME, /* One of a part's own events. */
    DJ_SOUND_COLLECT,
    DJ_SOUND_WIN,
    DJ_SOUND_LOSE,
    DJ_N_SOUND_KINDS,
} DjSoundKind;

typedef struct DjSound {
    DjSoundKind kind;
    double volume; /* From 0 to 1. */
    double pitch;  /* The speed at which to play it. */
    /* One of the level's assets, to be played in place of the sound of `kind`; or NULL. */
    const char *asset;
    void *reserved[1];
} DjSound;

/* Takes the next sound that is due. False if there is none. Running, stopping, undoing and choosing
 * a tool make theirs here; a host plays DJ_SOUND_BUTTON only for its own menus. */
DJ_API bool dj_game_next_sound(DjGame *game, DjSound *sound);
/* Synthesises a sound, in mono, at `rate` samples a second. Free it with free(). */
DJ_API float *dj_sound_render(DjSoundKind kind, int rate, int *n_samples);

DJ_END_DECLS
