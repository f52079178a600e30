// The card that says how a run has ended. The scene goes on behind it.
import type { App } from "../app";
import { numeral, say } from "../language";
import { Phase, type Status } from "../records";
import { words } from "../words";
import { button, focusedFirst, make, roundButton } from "./dom";
import { starRow } from "./icons";
import { openShare } from "./share";

function fact(label: string, value: string): HTMLElement {
    return make("span", {}, label + " ", make("b", {}, value));
}

function winFacts(app: App, status: Status): HTMLElement {
    const { par } = app.game.level(status.level);

    return make(
        "p",
        { class: "facts" },
        status.cost > 0 && fact(words.cost, numeral(status.cost)),
        status.cost > 0 && par > 0 && isFinite(par) && fact(words.par, numeral(par)),
        fact(words.time, say(words.seconds, status.time)),
        status.is_best && make("span", { class: "best" }, words.best),
    );
}

function choices(app: App, status: Status): HTMLElement[] {
    const { c, at, pack } = app.game;
    const { next_level: next } = status;
    const stop = () => c.dj_game_stop(at);
    const primary = (...rest: [string, "next" | "again" | "map" | "back", () => void]) =>
        focusedFirst(button("primary", ...rest));

    if (status.is_replay) return [primary(words.playYourself, "next", stop)];
    if (status.phase === Phase.Lost) {
        return next >= 0 && next !== status.level
            ? [primary(say(words.backToLevel, next + 1), "back", () => app.enter(next))]
            : [primary(words.tryAgain, "again", stop)];
    }
    const share = roundButton(words.share, "share", () => openShare(app));
    const again = roundButton(words.tryAgain, "again", stop);

    if (next >= 0) return [again, share, primary(words.nextLevel, "next", () => app.enter(next))];
    if (pack.n_levels > 1) return [again, share, primary(words.levels, "map", () => app.showMap())];
    return [share, primary(words.tryAgain, "again", stop)];
}

export function resultCard(app: App, status: Status): HTMLElement {
    const isWon = status.phase === Phase.Won;
    const levels = app.game.levels();
    const isTheEnd =
        levels.length > 1 &&
        status.next_level < 0 &&
        levels.every((level) => level.is_won || !level.has_goal);
    const praise = status.is_replay ? words.sharedWon : isTheEnd ? words.wonAll : words.won;
    const title = isWon ? praise : words.lost;
    const attributes = {
        class: isWon ? "result won" : "result lost",
        role: "dialog",
        "aria-label": title,
    };

    return make(
        "section",
        { ...attributes, "aria-describedby": "outcome" },
        make(
            "div",
            { id: "outcome" },
            isWon && starRow(status.stars),
            make("h2", {}, title),
            isWon && winFacts(app, status),
            status.verdict && make("p", { class: "verdict", dir: "auto" }, status.verdict),
        ),
        make("div", { class: "choices" }, ...choices(app, status)),
    );
}
