// Holds the skin together: which screen shows, and the loop of frames.
import { Speaker } from "./audio";
import { Detail, DetailChooser } from "./draw/detail";
import { Stills } from "./draw/stills";
import type { Game } from "./game";
import { say } from "./language";
import { BUTTON_SOUND, Phase } from "./records";
import { Fault } from "./runtime";
import { Progress, recall, remember } from "./storage";
import { showFailure } from "./ui/failure";
import { mapScreen } from "./ui/map";
import { PlayScreen } from "./ui/play";
import { titleScreen } from "./ui/title";
import { toast } from "./ui/toast";
import { words } from "./words";

/** The buttons whose click the skin sounds. The game makes the sounds of all others. */
const MENU_BUTTONS = ":is(.title, .map, dialog, header, nav, .result) button";

export class App {
    readonly progress: Progress;
    readonly speaker: Speaker;
    readonly stills: Stills;
    readonly chooser = new DetailChooser(() => this.applyStillness());
    private readonly play: PlayScreen;
    private readonly main = document.createElement("main");
    private readonly prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
    private stillness = recall("is-still");
    private isFrameDue = false;
    /** When the last frame was, unless the game has rested since. */
    private lastFrame?: number;

    constructor(readonly game: Game) {
        this.progress = new Progress(game, () => toast(words.notKept));
        this.speaker = new Speaker(
            game,
            (asset) => toast(say(words.unplayable, asset)),
            () => this.wake(),
        );
        this.stills = new Stills(game);
        this.play = new PlayScreen(this);
        document.body.prepend(this.main);
        this.listen();
        this.applyStillness();

        this.showTitle();
        if (game.pack.n_levels === 1) this.enter(0);
        this.followAddress();
        if (!this.progress.isKept) toast(words.notKept);
        if (this.progress.fault) toast(this.progress.fault);
    }

    get isStill(): boolean {
        return this.stillness ? this.stillness === "yes" : this.prefersStillness.matches;
    }

    toggleStillness(): void {
        this.stillness = this.isStill ? "no" : "yes";
        remember("is-still", this.stillness);
        this.applyStillness();
    }

    /** Asks for a frame. Call it after anything that may change the game. */
    wake(): void {
        if (this.isFrameDue) return;
        this.isFrameDue = true;
        requestAnimationFrame((now) => this.frame(now));
    }

    /** Shows the player a Fault that the action throws, and then returns false. */
    attempt(action: () => void): boolean {
        this.wake();
        try {
            action();
            return true;
        } catch (error) {
            if (!(error instanceof Fault)) throw error;
            toast(error.message);
            return false;
        }
    }

    showTitle(): void {
        this.game.c.dj_game_leave(this.game.at);
        this.show(titleScreen(this));
    }

    showMap(): void {
        this.game.c.dj_game_leave(this.game.at);
        this.progress.merge();
        this.show(mapScreen(this));
    }

    /** The level that the game is in. */
    showLevel(): void {
        this.show(this.play.element);
        this.play.open();
    }

    enter(level: number): void {
        if (this.attempt(() => this.game.enter(level))) this.showLevel();
    }

    private show(screen: HTMLElement): void {
        if (!screen.isConnected) this.main.replaceChildren(screen);
        screen.querySelector<HTMLElement>("[data-first]")?.focus();
        this.wake();
    }

    private applyStillness(): void {
        document.body.classList.toggle("still", this.isStill);
        this.game.c.dj_game_set_reduced_motion(
            this.game.at,
            this.isStill || this.chooser.detail <= Detail.Bare,
        );
    }

    /** The address may end in #level=N, or in # and the code of a shared build. */
    private followAddress(): void {
        const fragment = location.hash.slice(1);
        const level = Number(/^level=(\d+)$/.exec(fragment)?.[1]);

        if (!fragment) return;
        if (level >= 1 && level <= this.game.pack.n_levels) this.enter(level - 1);
        else if (this.attempt(() => this.game.watch(fragment))) this.showLevel();
        // A reload then goes on with the player's own game.
        history.replaceState(null, "", location.href.split("#")[0]);
    }

    private listen(): void {
        const rest = () => {
            this.lastFrame = undefined;
            this.speaker.stopMusic();
            this.progress.saveNow();
            this.wake();
        };
        const afterClick = ({ target }: Event) => {
            if (target instanceof Element && target.closest(MENU_BUTTONS))
                this.speaker.play({ kind: BUTTON_SOUND, volume: 0.6, pitch: 1 });
            this.wake();
        };

        document.addEventListener("visibilitychange", rest);
        addEventListener("pagehide", rest);
        addEventListener("click", afterClick, true);
        addEventListener("close", () => this.wake(), true);
        addEventListener("hashchange", () => this.followAddress());
        addEventListener("error", ({ error }) => {
            if (error instanceof WebAssembly.RuntimeError) showFailure(words.crashed, error);
        });
        this.prefersStillness.addEventListener("change", () => this.applyStillness());
    }

    private frame(now: number): void {
        const { game } = this;
        const isPaused = document.hidden || document.querySelector("dialog[open]") !== null;

        if (this.lastFrame !== undefined) this.chooser.timeFrame();
        if (!isPaused) game.c.dj_game_advance(game.at, (now - (this.lastFrame ?? now)) / 1000);

        const status = game.status();
        const isInLevel = status.phase !== Phase.Map;
        const goesOn = isInLevel && status.is_animating && !isPaused;

        this.isFrameDue = false;
        this.lastFrame = goesOn ? now : undefined;
        if (isInLevel) this.play.update(status);
        // Stopping the replay of a locked level leads out of it.
        else if (this.play.element.isConnected) this.showMap();
        this.speaker.follow(status, isPaused);
        this.progress.saveSoon();
        if (goesOn) this.wake();
    }
}
