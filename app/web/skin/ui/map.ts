// The level map.
import type { App } from "../app";
import { say } from "../language";
import { type LevelStatus, MOST_STARS } from "../records";
import { words } from "../words";
import { focusedFirst, make, roundButton } from "./dom";
import { icon, starRow } from "./icons";
import { menuButton } from "./menu";

export function starTotal(levels: LevelStatus[]): HTMLElement {
    const earned = levels.reduce((sum, level) => sum + level.stars, 0);
    const most = MOST_STARS * levels.filter((level) => level.has_goal).length;
    const attributes = {
        class: "total",
        role: "img",
        "aria-label": say(words.starsOf, earned, most),
    };

    return most ? make("span", attributes, icon("star"), `${earned} / ${most}`) : make("span");
}

function card(app: App, level: LevelStatus, index: number): HTMLButtonElement {
    const lock = make(
        "span",
        { class: "lock", role: "img", "aria-label": words.locked },
        icon("lock"),
    );
    const element = make(
        "button",
        { class: "card" },
        app.stills.thumbnail(index, 240, 150),
        make("span", { class: "number" }, String(index + 1)),
        make("span", { class: "name", dir: "auto" }, level.title),
        level.is_open ? level.has_goal && starRow(level.stars) : lock,
    );

    element.disabled = !level.is_open;
    element.classList.toggle("won", level.is_won);
    element.addEventListener("click", () => app.enter(index));
    return element;
}

/** The arrow keys move between the cards, as they lie. */
function moveFocus(cards: HTMLButtonElement[], event: KeyboardEvent): void {
    const columns = cards.filter(({ offsetTop }) => offsetTop === cards[0]?.offsetTop).length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];

    if (!step) return;
    event.preventDefault();
    cards[cards.findIndex((each) => each === event.target) + step]?.focus();
}

export function mapScreen(app: App): HTMLElement {
    const { game } = app;
    const levels = game.levels();
    const cards = levels.map((level, index) => card(app, level, index));
    const list = make(
        "ol",
        { "aria-label": words.levels },
        ...cards.map((each) => make("li", {}, each)),
    );
    const suggested = cards[game.c.dj_game_suggested_level(game.at)];

    if (suggested) focusedFirst(suggested);
    list.addEventListener("keydown", (event) => moveFocus(cards, event));
    return make(
        "section",
        { class: "screen map" },
        make(
            "header",
            {},
            roundButton(words.titleScreen, "back", () => app.showTitle()),
            make("h1", { dir: "auto" }, document.title),
            starTotal(levels),
            menuButton(app),
        ),
        list,
    );
}
