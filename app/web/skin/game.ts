// A DjGame, with the calls that need text, records or a fault. The rest are made on `c` directly.
import type { Exports, Pointer } from "./exports";
import type * as Records from "./records";
import type { Runtime } from "./runtime";

export class Game {
    readonly c: Exports;
    readonly at: Pointer;
    readonly pack: Records.PackFacts;

    constructor(
        readonly runtime: Runtime,
        baked: Uint8Array,
    ) {
        const registry = runtime.newRegistry();

        this.c = runtime.c;
        this.at = runtime.lend(baked, (bytes, size) =>
            runtime.attempt((fault) => this.c.dj_game_open(registry, bytes, size, fault)),
        );
        this.pack = runtime.read(() => this.c.web_read_pack(this.at)) as Records.PackFacts;
    }

    status(): Records.Status {
        return this.runtime.read(() => this.c.web_read_status(this.at)) as Records.Status;
    }

    level(index: number): Records.LevelStatus {
        return this.nth(this.c.web_read_level, index) as Records.LevelStatus;
    }

    levels(): Records.LevelStatus[] {
        return this.all(this.c.web_read_level, this.pack.n_levels) as Records.LevelStatus[];
    }

    goals(): Records.Goal[] {
        return this.all(this.c.web_read_goal, this.c.dj_game_n_goals(this.at)) as Records.Goal[];
    }

    keys(): Records.Key[] {
        return this.all(this.c.web_read_key, this.c.dj_game_n_keys(this.at)) as Records.Key[];
    }

    tools(): Records.Tool[] {
        return this.all(this.c.web_read_tool, this.c.dj_game_n_tools(this.at)) as Records.Tool[];
    }

    settings(): Records.Setting[] {
        const count = this.c.dj_game_n_settings(this.at);

        return this.all(this.c.web_read_setting, count) as Records.Setting[];
    }

    /** One that has not been opened is empty. */
    hints(): string[] {
        return Array.from({ length: this.c.dj_game_n_hints(this.at) }, (_, index) =>
            this.runtime.text(this.c.dj_game_hint(this.at, index)),
        );
    }

    nextSound(): Records.Sound {
        return this.runtime.read(() => this.c.web_read_sound(this.at)) as Records.Sound;
    }

    pixelOf(x: number, y: number): Records.Point {
        return this.runtime.read(() => this.c.web_read_pixel(this.at, x, y)) as Records.Point;
    }

    point(action: Records.PointerAction, at: Records.Point, flags = 0): void {
        this.c.web_pointer(this.at, action, at.x, at.y, flags);
    }

    /** The DjLevel as the pack holds it. */
    bakedLevel(index: number): Pointer {
        return this.c.dj_pack_level(this.c.dj_game_pack(this.at), index);
    }

    /** A copy of a picture's or a sound's file, which is empty if the pack lacks it. */
    asset(level: number, name: string): Uint8Array<ArrayBuffer> {
        const { runtime } = this;
        const at = runtime.lend(name, (asset) =>
            this.c.dj_level_baked_asset(this.bakedLevel(level), asset, runtime.out),
        );

        return runtime.bytes.slice(at, at && at + runtime.outNumber);
    }

    progress(): string {
        return this.runtime.takeText(this.c.dj_game_save_progress(this.at));
    }

    shareCode(): string {
        return this.runtime.takeText(this.c.dj_game_share(this.at));
    }

    // Each of these may throw a Fault.

    enter(level: number): void {
        this.runtime.attempt((fault) => this.c.dj_game_enter(this.at, level, fault));
    }

    run(): void {
        this.runtime.attempt((fault) => this.c.dj_game_run(this.at, fault));
    }

    watch(code: string): void {
        this.runtime.lend(code, (text) =>
            this.runtime.attempt((fault) => this.c.dj_game_watch(this.at, text, fault)),
        );
    }

    loadProgress(progress: string | Uint8Array): void {
        this.runtime.lend(progress, (text, size) =>
            this.runtime.attempt((fault) =>
                this.c.dj_game_load_progress(this.at, text, size, fault),
            ),
        );
    }

    private nth(read: (game: Pointer, index: number) => void, index: number): unknown {
        return this.runtime.read(() => read(this.at, index));
    }

    private all(read: (game: Pointer, index: number) => void, count: number): unknown[] {
        return Array.from({ length: count }, (_, index) => this.nth(read, index));
    }
}
