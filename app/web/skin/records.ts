// The structs and enums of <dejeweled/game.h>, as glue/status.c hands them over.

export const enum Phase {
    Map,
    Building,
    Running,
    Won,
    Lost,
}

export const enum PointerAction {
    Move,
    Press,
    Release,
    Cancel,
    Secondary,
    Leave,
}

export const enum PointerFlag {
    Touch = 1,
    NoSnap = 2,
    Angles = 4,
}

export const BUTTON_SOUND = 0;
/** DJ_N_SOUND_KINDS */
export const SOUND_KINDS = 10;
export const MOST_STARS = 3;

export interface Point {
    x: number;
    y: number;
}

export interface PackFacts {
    id: string;
    author: string;
    n_levels: number;
}

export interface LevelStatus {
    title: string;
    has_goal: boolean;
    is_open: boolean;
    is_won: boolean;
    stars: number;
    par: number;
}

/** Text that is NULL in C is empty here, and the cost is rounded as the game shows it. */
export interface Status {
    revision: number;
    phase: Phase;
    level: number;
    has_run_button: boolean;
    can_undo: boolean;
    can_redo: boolean;
    can_clear: boolean;
    is_slow: boolean;
    is_animating: boolean;
    tool: number;
    cost: number;
    budget: number;
    time: number;
    time_limit: number;
    prompt: string;
    objection: string;
    soundtrack: string;
    verdict: string;
    stars: number;
    is_best: boolean;
    is_replay: boolean;
    soundtrack_loops: boolean;
    is_soundtrack_free: boolean;
    next_level: number;
}

export interface Goal {
    label: string;
    reached: number;
    wanted: number;
}

export interface Key {
    label: string;
    key: string;
}

export interface Tool {
    name: string;
    label: string;
    hint: string;
    shortcut: string;
    price: number;
    is_priced_by_length: boolean;
    is_priced_by_area: boolean;
    n_left: number;
}

export interface Setting {
    label: string;
    is_flag: boolean;
    value: number;
    min: number;
    max: number;
    step: number;
    text: string;
}

export interface Sound {
    is_due: boolean;
    kind: number;
    volume: number;
    pitch: number;
    asset: string;
}
