// The global `dejeweled`, for bug reports and tests. docs/web.md describes it.
import type { App } from "./app";
import type { Game } from "./game";
import { Phase } from "./records";

/** DJ_SLOT_SOLUTION */
const SOLUTION_SLOT = 4;
/** Milliseconds for which a replay may hold up the page. */
const SLICE = 100;

/** Unlike a timer, a message is not delayed, even in a hidden tab. */
function yieldToPage(): Promise<unknown> {
    const channel = new MessageChannel();

    return new Promise((resolve) => {
        channel.port1.onmessage = resolve;
        channel.port2.postMessage(null);
    });
}

async function replay(game: Game, level: number, frames: number): Promise<string> {
    const { c, runtime } = game;

    if (!Number.isInteger(level) || level < 1 || level > game.pack.n_levels)
        throw new RangeError(`the level must be from 1 to ${game.pack.n_levels}`);
    if (!Number.isInteger(frames) || frames < 0)
        throw new RangeError("the frames must be a whole number, 0 or more");

    const world = runtime.attempt((fault) =>
        c.dj_world_create_solved(game.bakedLevel(level - 1), fault),
    );
    const step = (fault: number) => c.dj_world_advance(world, fault);

    try {
        for (let frame = 1, since = performance.now(); frame <= frames; frame++) {
            runtime.attempt(step);
            if (frame % 16 === 0 && performance.now() - since > SLICE) {
                await yieldToPage();
                since = performance.now();
            }
        }
        return BigInt.asUintN(64, c.dj_world_hash(world)).toString(16).padStart(16, "0");
    } finally {
        c.dj_world_free(world);
    }
}

function buildSolution(app: App): void {
    const { c, at, runtime } = app.game;
    const { level, phase } = app.game.status();

    if (phase === Phase.Map) throw new RangeError("no level is being played");
    const solution = c.dj_level_get(app.game.bakedLevel(level), SOLUTION_SLOT);

    runtime.attempt((fault) => c.dj_game_set_solution(at, solution, fault));
    app.wake();
}

/** It can be called at once: each function waits until the game has started. */
export function publish(starting: Promise<App>): void {
    const dejeweled = {
        replay: async (level: number, frames: number) =>
            replay((await starting).game, level, frames),
        status: async () => (await starting).game.status(),
        pixelOf: async (x: number, y: number) => (await starting).game.pixelOf(x, y),
        buildSolution: async () => buildSolution(await starting),
    };

    Object.assign(window, { dejeweled });
}
