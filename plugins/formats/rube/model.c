#include "model.h"

#include <glib/gi18n-lib.h>

void model_init(Model *model, const DjLevel *level, DjWorld *world)
{
    *model = (Model){
        level,
        world,
        .bodies_at = g_new0(DjInts, dj_level_n_slots(level)),
        .is_held = g_new0(bool, dj_level_n_slots(level)),
        .found = g_hash_table_new_full(dj_text_hash, g_str_equal, g_free, NULL),
    };
}

void model_clear(Model *model)
{
    if (!model->level)
        return;
    for (int slot = 0; slot < dj_level_n_slots(model->level); slot++)
        free(model->bodies_at[slot].items);
    DJ_ARRAY_EACH(body, model->bodies)
        free(body->shapes.items);
    free(model->bodies.items);
    free(model->links.items);
    free(model->vertices.items);
    g_free(model->bodies_at);
    g_free(model->is_held);
    g_hash_table_unref(model->found);
    remarks_clear(&model->remarks);
}

bool model_next(const Model *model, DjActor *actor, const char *const *types)
{
    for (int slot = actor->slot; (slot = dj_level_next(model->level, slot)) >= 0;) {
        *actor = dj_world_actor(model->world, slot);
        if (!model->is_held[slot] && dj_actor_exists(*actor) &&
            g_strv_contains(types, dj_part_type_name(dj_actor_part(*actor))))
            return true;
    }
    return false;
}

const char *part_label(const DjPart *part)
{
    return dj_part_is_set(part, "name") ? dj_part_text(part, "name") : dj_part_id(part);
}

void model_remark(Model *model, const char *sentence, DjActor actor)
{
    remarks_add(&model->remarks, sentence, part_label(dj_level_get(model->level, actor.slot)));
}

bool has_number(DjActor actor, const char *name)
{
    return dj_part_find_property(dj_actor_part(actor), name) &&
           isfinite(dj_actor_number(actor, name));
}

int model_add_body(Model *model, Role role, const DjPart *part)
{
    double drag = dj_part_number(dj_level_get(model->level, DJ_SLOT_PHYSICS), "drag");

    DJ_ARRAY_PUSH(model->bodies) = (Rigid){role,
                                           part,
                                           .is_static = !part,
                                           .linear_damping = drag,
                                           .angular_damping = drag,
                                           .gravity_scale = 1};
    return model->bodies.count - 1;
}

int model_static_body(Model *model, Role role)
{
    int body = model_recall(model, "static", role, 0, 0);

    if (body < 0) {
        body = model_add_body(model, role, NULL);
        model_remember(model, "static", role, 0, 0, body);
    }
    return body;
}

int model_body_at(Model *model, DjActor actor, int index)
{
    DjActor particle = dj_actor_particle(actor, index);
    const DjInts *bodies = &model->bodies_at[particle.slot];

    if (!dj_actor_is_fixed(particle) && bodies->count > 0)
        return bodies->items[0];
    DJ_ARRAY_EACH(body, *bodies)
        if (model->bodies.items[*body].is_static)
            return *body;
    return model_static_body(model, ROLE_ANCHORS);
}

int model_common_body(Model *model, DjActor actor, int first, int second)
{
    DjActor ends[] = {dj_actor_particle(actor, first), dj_actor_particle(actor, second)};

    if (dj_actor_is_fixed(ends[0]) && dj_actor_is_fixed(ends[1]))
        return model_body_at(model, actor, first);
    /* Bars come last, and there may be any number of them. */
    DJ_ARRAY_EACH(body, model->bodies_at[ends[0].slot]) {
        if (model->bodies.items[*body].role == ROLE_BAR)
            break;
        if (model_recall(model, "point", ends[1].slot, *body, 0) >= 0)
            return *body;
    }
    return model_recall(model, "bar", MIN(ends[0].slot, ends[1].slot),
                        MAX(ends[0].slot, ends[1].slot), 0);
}

int model_body_of(Model *model, DjActor actor)
{
    if (!dj_actor_exists(actor))
        return -1;

    bool is_particle = dj_part_is_particle(dj_actor_part(actor));
    if (!is_particle && !dj_actor_is_plate(actor)) {
        if (dj_actor_n_particles(actor) < 2 ||
            dj_actor_is_fixed(dj_actor_particle(actor, 0)) +
                    dj_actor_is_fixed(dj_actor_particle(actor, 1)) ==
                2)
            return -1;
        return model_common_body(model, actor, 0, 1);
    }

    int slot = is_particle ? actor.slot : dj_actor_body(actor).slot;
    return slot >= 0 && model->bodies_at[slot].count > 0 ? model->bodies_at[slot].items[0] : -1;
}

static void remark_on_abilities(Model *model, DjActor actor)
{
    const DjPart *part = dj_actor_part(actor);
    bool has_surface = g_strv_contains(DJ_ON("wall", "polygon", "disc"), dj_part_type_name(part));

    if (has_number(actor, "strength"))
        model_remark(model, N_("Nothing breaks in Box2D"), actor);
    if (has_surface &&
        ((has_number(actor, "speed") && dj_actor_number(actor, "speed") != 0) ||
         (dj_part_find_property(part, "one-way") && dj_actor_flag(actor, "one-way"))))
        model_remark(model, N_("Running surfaces and one-way walls became plain ones"), actor);
}

void model_report(Model *model, DjJob *job)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    g_autoptr(GString) list = g_string_new(NULL);

    dj_level_foreach(model->level, slot) {
        DjActor actor = dj_world_actor(model->world, slot);
        char *type = (char *)dj_part_type_name(dj_level_get(model->level, slot));

        if (model->is_held[slot])
            remark_on_abilities(model, actor);
        else if (dj_actor_is_pattern(actor))
            model_remark(model, N_("Parts that are drawn only to be spawned were left out"), actor);
        else if (g_hash_table_insert(
                     counts, type,
                     GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(counts, type)) + 1)))
            g_ptr_array_add(types, type);
    }
    for (guint i = 0; i < types->len; i++)
        g_string_append_printf(list, "%s%s (%d)", i > 0 ? ", " : "", (const char *)types->pdata[i],
                               GPOINTER_TO_INT(g_hash_table_lookup(counts, types->pdata[i])));
    if (types->len > 0)
        /* Translators: a list of types of part follows, each with its count. */
        dj_job_note(job, _("Box2D cannot hold these parts, which were left out: %s."), list->str);
    remarks_report(&model->remarks, job);
    dj_job_note(job, _("A scene holds no rules, solution, layers or looks."));
}

void model_remember(Model *model, const char *kind, int a, int b, int c, int index)
{
    g_hash_table_insert(model->found, g_strdup_printf("%s %d %d %d", kind, a, b, c),
                        GINT_TO_POINTER(index + 1));
}

int model_recall(const Model *model, const char *kind, int a, int b, int c)
{
    char key[64];

    g_snprintf(key, sizeof key, "%s %d %d %d", kind, a, b, c);
    return GPOINTER_TO_INT(g_hash_table_lookup(model->found, key)) - 1;
}
