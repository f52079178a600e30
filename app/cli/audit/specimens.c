#include <glib/gi18n-lib.h>

#include "audit.h"
#include "game/rules.h"
#include "level/level-private.h"

#define USUAL_PARTICLES 5 /* For a type that takes any number. */

static double sample_number(const DjProperty *property)
{
    const double wanted = property->kind == DJ_INTEGER ? 3 : 0.75;

    if (property->min == 0 && property->max == 0)
        return wanted;
    return wanted > property->min ? fmin(wanted, property->max)
                                  : fmin(property->min + wanted, property->max);
}

/* A value other than the default, or the `index`th choice. False if there is none. */
static bool set_sample(DjPart *part, const DjProperty *property, int index)
{
    static const DjVec corners[] = {{-1.5, -1}, {1.5, 2}, {0.5, 2.5}};
    static const char *const other[] = {"other", NULL};
    int n_set = dj_part_n_set(part);
    DjValue value;

    if (property->kind == DJ_CHOICE ? !property->choices[index].name : index > 0)
        return false;
    switch (property->kind) {
    case DJ_NUMBER:
    case DJ_INTEGER:
        value = (DjValue){.number = sample_number(property)};
        break;
    case DJ_FLAG:
        value = (DjValue){.flag = !property->fallback.flag};
        break;
    case DJ_CHOICE:
        value = (DjValue){.text = property->choices[index].name};
        break;
    case DJ_COLOR:
        value = (DjValue){.color = DJ_AMBER};
        break;
    case DJ_VECTOR:
        value = (DjValue){.vector = corners[n_set % DJ_COUNT(corners)]};
        break;
    case DJ_POINTS:
        value = (DjValue){.points = corners, .count = DJ_COUNT(corners)};
        break;
    case DJ_REFS:
        value = (DjValue){.refs = other, .count = 1};
        break;
    default:
        value = (DjValue){.text = "<a & \"é\">"};
    }
    dj_part_set(part, property->name, value);
    return true;
}

/* Scattered particles lie anticlockwise around an uneven ring. In line, the first is between the
 * next two, as a pin on its rod would be. */
static DjVec place_of(int index, int count, bool in_line)
{
    if (in_line)
        return dj_vec(index % 2 ? -0.6 * index : 0.45 * index, 0.5);
    return dj_vec_turn(dj_vec(1 + 0.13 * index, 0), 0.3 + 2 * DJ_PI * index / MAX(count, 3));
}

/* Each key is pressed and let go, and the pointer clicks and drags at the part. */
static void add_input(DjLevel *level, const DjPartType *type, DjVec at)
{
    static const char *const gesture[] = {DJ_INPUT_MOVE, DJ_INPUT_PRESS, DJ_INPUT_MOVE,
                                          DJ_INPUT_RELEASE, DJ_INPUT_SECONDARY};
    g_autoptr(GArray) log = g_array_new(FALSE, FALSE, sizeof(DjInput));

    for (int i = 0; i < 2 * type->n_actions; i++)
        g_array_append_vals(
            log, &(DjInput){2 + 7 * i % 35, type->actions[i / 2].name, .value = i % 2 == 0}, 1);
    for (int i = 0; (type->flags & DJ_TAKES_POINTER) && i < DJ_COUNT(gesture); i++)
        g_array_append_vals(log, &(DjInput){4 + 5 * i, gesture[i], {at.x + 0.3 * (i > 1), at.y}},
                            1);
    if (log->len > 0)
        dj_level_put(
            level, DJ_SLOT_SOLUTION,
            dj_solution_new(level, dj_level_n_slots(level), (DjInput *)log->data, (int)log->len));
}

/* The model's references name a part of the type `other`, or with NULL a particle. */
static DjLevel *specimen_new(const DjRegistry *registry, const DjPart *model, bool in_line,
                             const DjPartType *other)
{
    const DjPartType *type = dj_part_type(model);
    int count = CLAMP(USUAL_PARTICLES, type->min_particles, type->max_particles);
    g_autofree const char **on = g_new0(const char *, count + 1);
    DjLevel *level = dj_level_new(registry);
    DjPart *part = dj_part_copy(model);

    dj_level_set_name(level, _("a specimen"));
    if (other)
        dj_level_add_part(level, other->name, NULL, "id=other");
    else
        dj_level_add_particle(level, dj_vec(0, 4), "id=other");
    /* For what falls to land on. */
    dj_level_add_particle(level, dj_vec(0, -6), "id=ground;fixed=true;radius=4");
    for (int i = 0; i < count; i++)
        on[i] = dj_level_add_particle(level, place_of(i, count, in_line), "velocity=%d 1", i % 2);
    dj_part_set_on(part, on, count);
    dj_level_add(level, part);
    add_input(level, type, count > 0 ? place_of(0, count, in_line) : dj_vec(0, 0));
    return level;
}

bool dj_specimen_names_asset(const DjLevel *specimen)
{
    const DjPart *part = dj_level_get(specimen, dj_level_n_slots(specimen) - 1);

    for (int i = 0; i < dj_part_n_set(part); i++)
        if (dj_part_nth_set(part, i)->kind == DJ_ASSET)
            return true;
    return false;
}

static void add_specimens(GPtrArray *specimens, const DjRegistry *registry, const DjPart *model)
{
    g_ptr_array_add(specimens, specimen_new(registry, model, false, NULL));
    if (dj_part_type(model)->max_particles > 2)
        g_ptr_array_add(specimens, specimen_new(registry, model, true, NULL));
}

static void add_tool_specimen(GPtrArray *specimens, DjAudit *audit, const DjRegistry *registry,
                              const DjPart *plain, const DjTool *tool)
{
    g_autoptr(DjPart) model = dj_part_copy(plain);
    g_autoptr(DjPart) particle = dj_part_new(registry, "particle");
    DjFault fault;

    if (dj_part_apply_presets(model, tool->presets, &fault) &&
        dj_part_apply_presets(particle, tool->particle_presets, &fault))
        add_specimens(specimens, registry, model);
    else
        dj_audit_fail(audit, DJ_AUDIT_XML, _("the presets of “%s”: %s"), tool->name, fault.message);
    dj_audit_attributes(audit, model, "presets");
    dj_audit_attributes(audit, particle, "particle_presets");
}

/* A type of part that gives a signal and needs nothing else, or NULL. */
static const DjPartType *find_source(const DjRegistry *registry)
{
    const unsigned wanted = DJ_HAS_OUTPUT | DJ_IS_WIRING;

    for (const DjPartType *const *type = dj_registry_types(registry); *type; type++) {
        const DjModule *module = dj_module_at(registry, *type);

        if (module && module->is_bundled && ((*type)->flags & wanted) == wanted &&
            (*type)->min_particles == 0)
            return *type;
    }
    return NULL;
}

/* For a type that carries or reads signals. Text that it requires may have to name an input. */
static void add_signal_specimen(GPtrArray *specimens, const DjRegistry *registry,
                                const DjPart *plain)
{
    const DjPartType *type = dj_part_type(plain), *source = find_source(registry);
    g_autoptr(DjPart) model = dj_part_copy(plain);
    bool needs_other = false;

    for (int i = 0; i < type->n_properties; i++) {
        const DjProperty *property = &type->properties[i];

        if (!(property->flags & DJ_REQUIRED))
            continue;
        needs_other |= property->kind == DJ_REFS;
        if (property->kind == DJ_TEXT)
            dj_part_set_text(model, property->name, DJ_WIRE_RELEASE);
    }
    if (source && needs_other)
        g_ptr_array_add(specimens, specimen_new(registry, model, false, source));
}

GPtrArray *dj_specimens_of_type(DjAudit *audit, const DjRegistry *registry, const DjPartType *type)
{
    GPtrArray *specimens = g_ptr_array_new_with_free_func((GDestroyNotify)dj_level_free);
    g_autoptr(DjPart) plain = dj_part_new(registry, type->name);

    for (int i = 0; i < type->n_properties; i++)
        if (type->properties[i].flags & (DJ_REQUIRED | DJ_POSITION))
            set_sample(plain, &type->properties[i], 0);
    add_specimens(specimens, registry, plain);
    for (int i = 0; i < type->n_tools; i++)
        add_tool_specimen(specimens, audit, registry, plain, &type->tools[i]);
    for (int i = 0; i < type->n_properties; i++)
        for (int index = 0;; index++) {
            g_autoptr(DjPart) changed = dj_part_copy(plain);
            if (!set_sample(changed, &type->properties[i], index))
                break;
            add_specimens(specimens, registry, changed);
        }
    add_signal_specimen(specimens, registry, plain);
    return specimens;
}
