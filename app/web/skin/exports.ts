// The C functions that the skin calls. Those named dj_ are the runtime's, and are described in its
// headers; those named web_ are in glue/.

export type Pointer = number;
/** A C bool that comes back. */
type Flag = 0 | 1;
type OfGame<Rest extends unknown[] = [], Result = void> = (game: Pointer, ...rest: Rest) => Result;

export interface Exports {
    memory: WebAssembly.Memory;
    _initialize(): void;
    malloc(size: number): Pointer;
    free(memory: Pointer): void;

    web_fault_new(): Pointer;
    web_fault_message(fault: Pointer): Pointer;
    web_set_catalogue(mo: Pointer): void;
    dj_translate(domain: Pointer, text: Pointer): Pointer;
    dj_registry_new_empty(): Pointer;
    dj_registry_add(registry: Pointer, plugin: Pointer, fault: Pointer): Flag;

    dj_game_open(registry: Pointer, bytes: Pointer, size: number, fault: Pointer): Pointer;
    dj_game_pack: OfGame<[], Pointer>;
    web_read_pack: OfGame;
    dj_pack_level(pack: Pointer, index: number): Pointer;
    dj_level_get(level: Pointer, slot: number): Pointer;
    dj_level_baked_asset(level: Pointer, asset: Pointer, size: Pointer): Pointer;

    dj_game_save_progress: OfGame<[], Pointer>;
    dj_game_has_unsaved_progress: OfGame<[], Flag>;
    dj_game_load_progress: OfGame<[text: Pointer, size: number, fault: Pointer], Flag>;

    web_read_level: OfGame<[level: number]>;
    dj_game_suggested_level: OfGame<[], number>;
    dj_game_draw_thumbnail: OfGame<[level: number, list: Pointer, width: number, height: number]>;
    dj_game_enter: OfGame<[level: number, fault: Pointer], Flag>;
    dj_game_leave: OfGame;

    web_read_status: OfGame;
    dj_game_advance: OfGame<[seconds: number]>;
    dj_game_draw: OfGame<[list: Pointer, flags: number]>;
    dj_game_run: OfGame<[fault: Pointer], Flag>;
    dj_game_stop: OfGame;
    dj_game_set_slow: OfGame<[isSlow: boolean]>;
    dj_game_set_reduced_motion: OfGame<[isReduced: boolean]>;
    dj_game_n_goals: OfGame<[], number>;
    web_read_goal: OfGame<[index: number]>;
    dj_game_n_hints: OfGame<[], number>;
    dj_game_hint: OfGame<[index: number], Pointer>;
    dj_game_open_hint: OfGame;

    web_set_viewport: OfGame<[width: number, height: number, ...clear: number[]]>;
    web_set_counter: OfGame<[x: number, y: number]>;
    web_read_pixel: OfGame<[x: number, y: number]>;
    web_pan: OfGame<[x: number, y: number]>;
    web_zoom: OfGame<[factor: number, x: number, y: number]>;
    dj_game_reset_view: OfGame;

    web_pointer: OfGame<[action: number, x: number, y: number, flags: number]>;
    dj_game_n_keys: OfGame<[], number>;
    web_read_key: OfGame<[index: number]>;
    dj_game_press_key: OfGame<[index: number, isDown: boolean]>;

    dj_game_n_tools: OfGame<[], number>;
    web_read_tool: OfGame<[index: number]>;
    dj_game_draw_tool: OfGame<[index: number, list: Pointer]>;
    dj_game_choose_tool: OfGame<[index: number]>;
    dj_game_undo: OfGame;
    dj_game_redo: OfGame;
    dj_game_erase_selected: OfGame;
    dj_game_clear: OfGame;
    dj_game_n_settings: OfGame<[], number>;
    web_read_setting: OfGame<[index: number]>;
    dj_game_change_setting: OfGame<[index: number, value: number]>;

    dj_game_set_solution: OfGame<[solution: Pointer, fault: Pointer], Flag>;
    dj_game_share: OfGame<[], Pointer>;
    dj_game_watch: OfGame<[code: Pointer, fault: Pointer], Flag>;

    web_read_sound: OfGame;
    dj_sound_render(kind: number, rate: number, count: Pointer): Pointer;

    dj_shape_list_new(): Pointer;
    web_keeping_list_new(): Pointer;
    web_read_list(list: Pointer): void;
    dj_shape_list_layer(list: Pointer, depth: number, count: Pointer): Pointer;

    dj_world_create_solved(level: Pointer, fault: Pointer): Pointer;
    dj_world_advance(world: Pointer, fault: Pointer): Flag;
    dj_world_hash(world: Pointer): bigint;
    dj_world_free(world: Pointer): void;
}

/** What glue/drawing.c calls. */
export interface Keeper {
    take(slot: number, paint: Pointer, key: bigint, scale: number, x: number, y: number): number;
    isStale(sheet: number): boolean;
    draw(sheet: number, draft: Pointer): void;
    place(sheet: number, box: Pointer, shift: Pointer): void;
}
