/* The game's functions that take structs, for a caller that has only numbers. */
#include <dejeweled/memory.h>

#include "glue.h"

/* The skin keeps one fault for all its calls. */
DjFault *EXPORT(web_fault_new)(void)
{
    return DJ_NEW(DjFault, 1);
}

const char *EXPORT(web_fault_message)(const DjFault *fault)
{
    return fault->message;
}

void EXPORT(web_set_viewport)(DjGame *game, int width, int height, double left, double top,
                              double right, double bottom)
{
    dj_game_set_viewport(game, width, height, (DjBox){{left, top}, {right, bottom}});
}

void EXPORT(web_set_counter)(DjGame *game, double x, double y)
{
    dj_game_set_counter(game, dj_vec(x, y));
}

void EXPORT(web_pan)(DjGame *game, double x, double y)
{
    dj_game_pan(game, dj_vec(x, y));
}

void EXPORT(web_zoom)(DjGame *game, double factor, double x, double y)
{
    dj_game_zoom(game, factor, dj_vec(x, y));
}

void EXPORT(web_pointer)(DjGame *game, DjPointerAction action, double x, double y, unsigned flags)
{
    dj_game_pointer(game, action, dj_vec(x, y), flags);
}
