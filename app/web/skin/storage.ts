// Keeps progress and preferences in the browser, where it lets the page do so.
import type { Game } from "./game";
import { Fault } from "./runtime";

const SAVE_DELAY = 300;

/** Null if there is none, or storage is blocked. */
export function recall(key: string): string | null {
    try {
        return localStorage.getItem("dejeweled:" + key);
    } catch {
        return null;
    }
}

/** False if storage is blocked or full. */
export function remember(key: string, value: string): boolean {
    try {
        localStorage.setItem("dejeweled:" + key, value);
        return true;
    } catch {
        return false;
    }
}

export class Progress {
    isKept = remember("is-usable", "yes");
    /** Why stored progress could not be read. */
    fault = "";
    private readonly key: string;
    /** The stored text that the game has taken in. Another tab may have written since. */
    private known: string | null = null;
    private timer = 0;

    constructor(
        private readonly game: Game,
        private readonly onLost: () => void,
    ) {
        this.key = "progress:" + game.pack.id;
        this.merge();
    }

    saveSoon(): void {
        if (!this.timer && this.game.c.dj_game_has_unsaved_progress(this.game.at))
            this.timer = window.setTimeout(() => this.saveNow(), SAVE_DELAY);
    }

    saveNow(): void {
        clearTimeout(this.timer);
        this.timer = 0;
        if (this.game.c.dj_game_has_unsaved_progress(this.game.at)) this.save();
    }

    /** Returns the text. */
    save(): string {
        const wasKept = this.isKept;
        const mayOverwrite = this.merge();
        const text = this.game.progress();

        this.isKept = mayOverwrite && remember(this.key, text);
        if (this.isKept) this.known = text;
        else if (wasKept) this.onLost();
        return text;
    }

    /** Takes in what is stored. What cannot be read is set aside. False if there was no room for
     * that, so that it must stay where it is. */
    merge(): boolean {
        const stored = recall(this.key);

        if (stored === null || stored === this.known) return true;
        try {
            this.game.loadProgress(stored);
        } catch (error) {
            if (!(error instanceof Fault)) throw error;
            this.fault = error.message;
            if (!remember("unreadable-" + this.key, stored)) return false;
        }
        this.known = stored;
        return true;
    }
}
