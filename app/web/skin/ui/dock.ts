// The buttons under a level: undo, redo, slow motion, and the one that runs and stops.
import type { App } from "../app";
import { Phase, type Status } from "../records";
import { words } from "../words";
import { button, make, roundButton, setAttribute, setShown } from "./dom";
import { icon } from "./icons";

export function runOrStop(app: App): void {
    const { game } = app;

    if (game.status().phase === Phase.Building) app.attempt(() => game.run());
    else game.c.dj_game_stop(game.at);
}

export class Dock {
    readonly history: HTMLElement;
    readonly transport: HTMLElement;
    private readonly undo: HTMLButtonElement;
    private readonly redo: HTMLButtonElement;
    private readonly slow: HTMLButtonElement;
    private readonly run: HTMLButtonElement;

    constructor(app: App) {
        const { game } = app;
        const { c, at } = game;

        this.undo = roundButton(words.undo, "undo", () => c.dj_game_undo(at));
        this.redo = roundButton(words.redo, "redo", () => c.dj_game_redo(at));
        this.slow = roundButton(words.slow, "slow", () =>
            c.dj_game_set_slow(at, !game.status().is_slow),
        );
        this.run = button("big run", words.run, "play", () => runOrStop(app));
        this.history = make("div", { class: "history" }, this.undo, this.redo);
        this.transport = make("div", { class: "transport" }, this.slow, this.run);
    }

    update(status: Status, canBuild: boolean): void {
        const stops = status.phase !== Phase.Building;

        setShown(this.history, canBuild || !status.has_run_button);
        this.undo.toggleAttribute("disabled", !status.can_undo);
        this.redo.toggleAttribute("disabled", !status.can_redo);
        setShown(this.transport, status.has_run_button);
        setAttribute(this.slow, "aria-pressed", status.is_slow);
        if (this.run.classList.contains("stops") === stops) return;
        this.run.classList.toggle("stops", stops);
        this.run.replaceChildren(
            icon(stops ? "stop" : "play"),
            make("span", {}, stops ? words.stop : words.run),
        );
    }
}
