/* Shared by the tests of editing on the canvas, whose grid is 0.25 m at the harness's scale. */
#pragma once

#include "../edit/helpers.h"
#include "steps.h"

#define BEAM "<particle id='a' at='-1 1'/><particle id='b' at='1 1'/><rod id='beam' on='a b'/>"
#define CORNER BEAM "<particle id='c' at='1 2'/><rod id='post' on='b c'/>"

#define assert_selection(ids) g_assert_cmpstr(gui_selection(), ==, ids)
#define assert_level_is(xml) g_assert_cmpstr(gui_level_xml(), ==, xml)

static inline void click(double x, double y)
{
    gui_click_at(gui_at(x, y));
}

static inline void click_holding(const char *key, double x, double y)
{
    gui_key_down(key);
    click(x, y);
    gui_key_up(key);
}

static inline void drag(double x1, double y1, double x2, double y2)
{
    gui_drag(gui_at(x1, y1), gui_at(x2, y2));
}

static inline const char *particle_at(double x, double y)
{
    return particle_in(gui_level(), x, y);
}

static inline const DjPart *selected_part(void)
{
    return test_part(gui_level(), gui_selection());
}
