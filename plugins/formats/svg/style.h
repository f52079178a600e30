/* As much CSS as decides what is drawn and where: attributes, `style`, and the rules of a <style>
 * sheet whose selector is one element name, class or id. */
#pragma once

#include "common/xml.h"

typedef enum {
    STYLE_DISPLAY,
    STYLE_VISIBILITY,
    STYLE_TRANSFORM,
    STYLE_TRANSFORM_ORIGIN,
    STYLE_CLIP_PATH,
    STYLE_MASK,
    STYLE_FILL,
    N_STYLES,
} StyleProperty;

typedef struct {
    char *values[N_STYLES]; /* NULL where nothing gives one. */
} Style;

typedef struct StyleSheet StyleSheet;

StyleSheet *style_sheet_new(void);
void style_sheet_free(StyleSheet *sheet);
void style_sheet_add(StyleSheet *sheet, const char *css);
/* Whether a rule that sets one of these properties was too complex to follow. */
bool style_sheet_skipped_rules(const StyleSheet *sheet);

/* The element's own values; nothing is inherited. */
Style style_for(const StyleSheet *sheet, const XmlElement *element);
void style_clear(Style *style);
bool style_is(const Style *style, StyleProperty property, const char *keyword);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(StyleSheet, style_sheet_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Style, style_clear)
