-- The runtime for LuaJIT's FFI: as much of <dejeweled/game.h> as main.lua uses.
local ffi = require "ffi"

ffi.cdef [[
typedef struct { double x, y; } DjVec;
typedef struct { DjVec min, max; } DjBox;
typedef struct { DjVec x_axis, y_axis, origin; } DjTransform;
typedef struct { int code, line; char message[504]; } DjFault;
typedef struct DjRegistry DjRegistry;
typedef struct DjGame DjGame;
typedef struct DjLevel DjLevel;
typedef struct DjShapeList DjShapeList;

enum { DJ_MOVE_TO, DJ_LINE_TO, DJ_CURVE_TO, DJ_CLOSE };
enum { DJ_SHAPE_LINE, DJ_SHAPE_ENDLESS, DJ_SHAPE_DISC, DJ_SHAPE_PATH, DJ_SHAPE_TEXT, DJ_SHAPE_IMAGE };
enum { DJ_DEPTH_BACKDROP = -2, DJ_DEPTH_FRONT = 3, DJ_RENDER_STRAIGHT = 32 };
enum { DJ_PHASE_MAP, DJ_PHASE_BUILDING, DJ_PHASE_RUNNING, DJ_PHASE_WON, DJ_PHASE_LOST };
enum { DJ_POINTER_MOVE, DJ_POINTER_PRESS, DJ_POINTER_RELEASE, DJ_POINTER_CANCEL, DJ_POINTER_SECONDARY };

typedef struct { const int *verbs; int n_verbs; const DjVec *points; } DjPath;
typedef struct {
  int kind; unsigned flags; uint32_t stroke, fill, glow, core; double half_width, glow_reach;
  DjBox box; DjVec a, b; double radius; const char *text;
} DjShape;
typedef struct {
  const char *title; bool has_goal, is_open, is_won; int stars; double par, best_cost;
  int best_frames; const char *id; void *reserved[3];
} DjLevelStatus;
typedef struct {
  unsigned revision; int phase, level;
  bool has_run_button, can_undo, can_redo, can_clear, is_slow, is_animating;
  int tool; double cost, budget, time, time_limit;
  const char *prompt, *objection, *soundtrack, *verdict;
  int stars; bool is_best; int next_level; bool is_replay, soundtrack_loops, is_soundtrack_free;
  void *reserved[8];
} DjGameStatus;
typedef struct {
  const char *name, *label, *hint; char key; void *icon; double price;
  bool is_priced_by_length, is_priced_by_area; int n_left; void *reserved[4];
} DjToolStatus;

DjRegistry *dj_registry_new_bundled(void);
DjGame *dj_game_open(const DjRegistry *, const void *bytes, size_t size, DjFault *);
const char *dj_game_id(const DjGame *);
char *dj_game_save_progress(DjGame *);
bool dj_game_has_unsaved_progress(const DjGame *);
bool dj_game_load_progress(DjGame *, const char *text, size_t size, DjFault *);
DjLevelStatus dj_game_level_status(const DjGame *, int level);
int dj_game_suggested_level(const DjGame *);
bool dj_game_enter(DjGame *, int level, DjFault *);
DjGameStatus dj_game_status(const DjGame *);
const DjLevel *dj_game_level(const DjGame *);
void dj_game_advance(DjGame *, double seconds);
void dj_game_draw(DjGame *, DjShapeList *, unsigned flags);
bool dj_game_run(DjGame *, DjFault *);
void dj_game_stop(DjGame *);
void dj_game_set_viewport(DjGame *, int width, int height, DjBox clear);
void dj_game_pointer(DjGame *, int action, DjVec at, unsigned flags);
int dj_game_n_tools(const DjGame *);
DjToolStatus dj_game_tool(const DjGame *, int index);
void dj_game_choose_tool(DjGame *, int index);
void dj_game_undo(DjGame *);

const void *dj_level_baked_asset(const DjLevel *, const char *asset, size_t *size);
DjShapeList *dj_shape_list_new(void);
const DjShape *dj_shape_list_layer(const DjShapeList *, int depth, int *count);
DjPath dj_shape_list_path(const DjShapeList *, const DjShape *);
DjTransform dj_shape_list_place(const DjShapeList *, const DjShape *);
void free(void *);
]]

return ffi.load("libdejeweled-runtime-1.so.1")
