// A level: one scene that fills the window, and the controls around its edge.
import type { App } from "../app";
import { Scene } from "../draw/scene";
import { HeldKeys } from "../input/held-keys";
import { listenToKeyboard } from "../input/keyboard";
import { listenToPointers } from "../input/pointers";
import { say } from "../language";
import { Phase, type Status } from "../records";
import { words } from "../words";
import { Dock } from "./dock";
import { focusedFirst, make, roundButton, setShown, setText } from "./dom";
import { openHints } from "./hints";
import { keyPad } from "./keys";
import { menuButton, muteButton, showMuting, toggleFullScreen } from "./menu";
import { meterRow, metersFor } from "./meters";
import { resultCard } from "./result";
import { settingsPanel } from "./settings";
import { toolStrip } from "./tools";

/** While things move, the counters are brought up to date in one frame of this many. Laying out the
 * page costs as much as drawing the scene. */
const FRAMES_TO_A_READING = 6;

export class PlayScreen {
    readonly element: HTMLElement;
    private readonly canvas = make("canvas", {
        class: "scene",
        tabindex: "0",
        role: "application",
    });
    /** The cell of the layout that no control covers. */
    private readonly clear = make("div", { class: "clear" });
    private readonly title = make("h1", { dir: "auto" });
    private readonly place = make("p");
    private readonly prompt = make("p", { class: "prompt", role: "status" });
    private readonly meters = meterRow();
    private readonly scene;
    private readonly held;
    private readonly tools;
    private readonly settings;
    private readonly keys;
    private readonly dock;
    private readonly hints;
    private readonly mute;
    private result?: HTMLElement;
    private revision = -1;
    private framesUnread = 0;
    private level = -1;
    private canBuild = false;
    /** The pixel density for which the scene was fitted; 0 once the layout has changed. */
    private fittedFor = 0;

    constructor(private readonly app: App) {
        const { game } = app;
        const back =
            game.pack.n_levels > 1
                ? roundButton(words.levels, "map", () => app.showMap())
                : roundButton(words.titleScreen, "back", () => app.showTitle());
        const fullScreen = roundButton(words.fullScreen, "expand", toggleFullScreen);
        const cursor = make("div", { class: "cursor", hidden: "" });
        const observer = new ResizeObserver(() => {
            this.fittedFor = 0;
            app.wake();
        });

        this.scene = new Scene(game, this.canvas, app.chooser, () => app.wake());
        this.held = new HeldKeys(app);
        this.tools = toolStrip(app);
        this.settings = settingsPanel(app);
        this.keys = keyPad(this.held);
        this.dock = new Dock(app);
        this.hints = roundButton(words.hints, "hint", () => openHints(game));
        this.mute = muteButton(app);
        fullScreen.classList.add("roomy");
        this.canvas.setAttribute("aria-label", words.scene);
        this.element = make(
            "section",
            { class: "screen play" },
            make(
                "div",
                { class: "bar" },
                make("header", {}, back, make("div", {}, this.title, this.place)),
                this.meters.element,
                make(
                    "nav",
                    {},
                    this.hints,
                    this.mute,
                    document.fullscreenEnabled && fullScreen,
                    menuButton(app),
                ),
            ),
            this.tools.element,
            focusedFirst(this.canvas),
            cursor,
            this.clear,
            this.dock.history,
            make(
                "div",
                { class: "panel" },
                make("div", {}, this.prompt, this.settings.element, this.keys.element),
            ),
            this.dock.transport,
        );
        // After a click, as opposed to a key, the keyboard goes on playing the game.
        this.element.addEventListener("click", ({ detail, target }) => {
            const isInDialog = document.querySelector("dialog[open]") !== null;

            if (detail > 0 && !isInDialog && !(target instanceof HTMLInputElement))
                this.canvas.focus();
        });
        observer.observe(this.clear);
        observer.observe(this.canvas);
        listenToPointers(app, this.canvas);
        listenToKeyboard(app, this.canvas, cursor, this.held);
    }

    /** Call it when the screen has been put in the page, or the game has entered a level. */
    open(): void {
        this.revision = this.level = -1;
        this.result?.remove();
        this.result = undefined;
        this.held.releaseAll();
        this.update(this.app.game.status());
    }

    update(status: Status): void {
        const isRoutine =
            status.phase !== Phase.Building &&
            status.is_animating &&
            status.revision === this.revision;

        if (status.level !== this.level) this.showHeading(status.level);
        if (status.revision !== this.revision) this.showControls(status);
        this.revision = status.revision;

        this.keys.show(this.offeredKeys(status));
        if (!isRoutine || ++this.framesUnread >= FRAMES_TO_A_READING) this.showReadings(status);
        this.showResult(status);
        if (this.fittedFor !== devicePixelRatio) this.fit();
        this.scene.draw(status);
    }

    private showReadings(status: Status): void {
        this.framesUnread = 0;
        this.dock.update(status, this.canBuild);
        this.meters.show(metersFor(status, this.app.game.goals(), this.canBuild));
        setText(
            this.prompt,
            status.is_replay ? words.sharedBuild : status.objection || status.prompt,
        );
        this.prompt.classList.toggle("objection", status.objection !== "");
    }

    private showHeading(level: number): void {
        const { game } = this.app;

        this.level = level;
        this.fittedFor = 0;
        setText(this.title, game.level(level).title);
        setText(
            this.place,
            game.pack.n_levels > 1 ? say(words.levelOf, level + 1, game.pack.n_levels) : "",
        );
        setShown(this.hints, game.hints().length > 0);
        showMuting(this.mute, this.app.speaker.isMuted);
    }

    private showControls(status: Status): void {
        const { game } = this.app;
        const isUsable = status.phase === Phase.Building;
        const tools = game.tools();

        this.canBuild = tools.length > 0;
        this.tools.show(
            tools.map((tool, i) => ({ ...tool, isUsable, isChosen: i === status.tool })),
        );
        this.settings.show(isUsable ? game.settings() : []);
        this.canvas.classList.toggle("building", isUsable && this.canBuild);
    }

    /** Before a run they show what the level offers, where the settings leave room. */
    private offeredKeys({ phase, is_replay }: Status) {
        const shows =
            !is_replay && phase <= Phase.Running && !this.settings.element.hasChildNodes();
        const isUsable = phase === Phase.Running || !this.canBuild;

        return shows ? this.app.game.keys().map((key) => ({ ...key, isUsable })) : [];
    }

    private showResult(status: Status): void {
        const isDecided = status.phase > Phase.Running;

        if (isDecided && !this.result) {
            this.held.releaseAll();
            this.result = this.element.appendChild(resultCard(this.app, status));
            // A key that was meant for the run must not press a button of the card.
            const first = this.result.querySelector<HTMLElement>("[data-first]");

            setTimeout(() => first?.focus({ preventScroll: true }), 600);
        } else if (!isDecided && this.result) {
            this.result.remove();
            this.result = undefined;
            this.canvas.focus();
        }
    }

    private fit(): void {
        const { c, at } = this.app.game;
        const { left, top, width, height } = (
            this.meters.element.firstElementChild ?? this.title
        ).getBoundingClientRect();

        this.fittedFor = devicePixelRatio;
        this.scene.fit(this.clear.getBoundingClientRect());
        c.web_set_counter(at, left + width / 2, top + height / 2);
    }
}
