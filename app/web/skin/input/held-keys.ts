import type { App } from "../app";

/** Milliseconds for which a key is held when there is no telling when it is let go. */
const TAP = 150;

/** A keyboard's key by its code, or a finger by its number. */
type Holder = string | number | symbol;

/** Which of a level's keys are down. One stays down until all who hold it have let go. */
export class HeldKeys {
    private readonly holders = new Map<Holder, number>();

    constructor(private readonly app: App) {
        addEventListener("blur", () => this.releaseAll());
    }

    isDown(key: number): boolean {
        return [...this.holders.values()].includes(key);
    }

    press(holder: Holder, key: number): void {
        if (!this.isDown(key)) this.tell(key, true);
        this.holders.set(holder, key);
    }

    release(holder: Holder): void {
        const key = this.holders.get(holder);

        this.holders.delete(holder);
        if (key !== undefined && !this.isDown(key)) this.tell(key, false);
    }

    tap(key: number): void {
        const holder = Symbol();

        this.press(holder, key);
        setTimeout(() => this.release(holder), TAP);
    }

    releaseAll(): void {
        for (const holder of this.holders.keys()) this.release(holder);
    }

    private tell(key: number, isDown: boolean): void {
        const { c, at } = this.app.game;

        // The level may have been left since the key was pressed.
        if (key < c.dj_game_n_keys(at)) c.dj_game_press_key(at, key, isDown);
        this.app.wake();
    }
}
