/* As much CSS as decides what is drawn and where: attributes, `style`, and the rules of a <style>
 * sheet whose selector is one element name, class or id, or "*". */
#pragma once

#include "faults.h"

typedef enum {
    STYLE_DISPLAY,
    STYLE_VISIBILITY,
    STYLE_TRANSFORM,
    STYLE_TRANSFORM_ORIGIN,
    STYLE_TRANSFORM_BOX,
    STYLE_CLIP_PATH,
    STYLE_MASK,
    STYLE_FILL,
    STYLE_FILL_RULE,
    STYLE_STROKE,
    STYLE_STROKE_WIDTH,
    STYLE_FONT_SIZE,
    /* The rest come from CSS alone. An attribute of the same name is left in its element. */
    STYLE_TRANSLATE,
    STYLE_ROTATE,
    STYLE_SCALE,
    STYLE_D,
    STYLE_FIRST_LENGTH, /* x, width, r and so on: see style_find(). */
    N_STYLES = STYLE_FIRST_LENGTH + 9,
} StyleProperty;

typedef struct {
    /* Each is valid. NULL where nothing gives one, or where it is to be inherited. */
    char *values[N_STYLES];
    guint64 ranks[N_STYLES]; /* In the cascade, where the highest wins. 0 for an attribute. */
} Style;

typedef struct StyleSheet StyleSheet;

StyleSheet *style_sheet_new(Faults *faults);
void style_sheet_free(StyleSheet *sheet);
/* Takes the rules of a <style>. */
void style_sheet_add(StyleSheet *sheet, const XmlElement *element);
/* Whether a rule that sets one of these properties was too complex to follow. */
bool style_sheet_skipped_rules(const StyleSheet *sheet);

/* The element's own values; nothing is inherited. */
Style style_for(const StyleSheet *sheet, const XmlElement *element);
void style_clear(Style *style);
bool style_is(const Style *style, StyleProperty property, const char *keyword);
/* The value of the property of this name, or NULL. */
const char *style_find(const Style *style, const char *name);
/* The bytes in its values: a measure of the work of using it. */
size_t style_weight(const Style *style);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Style, style_clear)
