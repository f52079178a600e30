/* libxml2 takes quadratic time over the attributes of a tag in an entity, and over the choices of
 * an attribute in a DTD. It calls back during neither, so they are counted beforehand. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Whether a tag has more than `most` of either. `encoding` is libxml2's name, or NULL for UTF-8. */
bool dj_xml_has_crowded_tag(const char *xml, size_t size, const char *encoding, int most);
