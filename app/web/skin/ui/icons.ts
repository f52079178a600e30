// The page's own icons, as SVG paths in a square of 24 units.
import { say } from "../language";
import { MOST_STARS } from "../records";
import { words } from "../words";

const SPEAKER = "M4 9.5v5h3.5l4.5 4v-13l-4.5 4z";
const PATHS = {
    play: "M8 5v14l11-7z",
    stop: "M7 7h10v10H7z",
    star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
    back: "M14.5 5l-7 7 7 7",
    next: "M9.5 5l7 7-7 7",
    close: "M6 6l12 12M18 6L6 18",
    menu: "M4.5 6.5h15M4.5 12h15M4.5 17.5h15",
    map: "M4.5 4.5h6v6h-6zM13.5 4.5h6v6h-6zM4.5 13.5h6v6h-6zM13.5 13.5h6v6h-6z",
    undo: "M8.5 5L4 9.5 8.5 14M4 9.5h10.5a5 5 0 010 10H11",
    redo: "M15.5 5L20 9.5 15.5 14M20 9.5H9.5a5 5 0 000 10H13",
    again: "M4.5 4.5v5h5M4.8 9.5A7.8 7.8 0 114.8 15",
    slow: "M3 18h13.5a3.5 3.5 0 003.5-3.5V9M20 9l1.5-3M20 9l-2-3M10 18a6 6 0 116-6c0 2.5-2 3.5-4.5 3.5a3 3 0 11.5-5",
    hint: "M9.5 17.5h5M10.5 21h3M9.5 17.5C9.5 14 6 13.5 6 9a6 6 0 0112 0c0 4.5-3.5 5-3.5 8.5",
    sound: SPEAKER + "M15.5 9a4 4 0 010 6M18 6a8 8 0 010 12",
    muted: SPEAKER + "M16 9.5l5 5M21 9.5l-5 5",
    expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    fit: "M10.5 17a6.5 6.5 0 110-13 6.5 6.5 0 010 13M15.5 15.5L20 20M8 10.5h5",
    still: "M9 6v12M15 6v12",
    share: "M12 15V3.5M8 7l4-4 4 4M7.5 11H5v9h14v-9h-2.5",
    watch: "M2.5 12C7 4 17 4 21.5 12 17 20 7 20 2.5 12M12 14.5a2.5 2.5 0 110-5 2.5 2.5 0 010 5",
    save: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
    load: "M3.5 19V5.5h6l2 2.5h9v11z",
    keyboard: "M3 6.5h18v11H3zM7 10.5h.01M12 10.5h.01M17 10.5h.01M8 14h8",
    lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
};

/** A cut jewel's facets, in a square of 60 units. */
const FACETS = {
    "M15 6h30l13 15-28 33L2 21z": "#e8327c",
    "M15 6l5 15H2zM45 6H30l10 15z": "#f773a8",
    "M30 6l10 15H20z": "#fdb9d5",
    "M20 21h20L30 54z": "#f45a98",
    "M40 21h18L30 54z": "#b81a5c",
};

export type IconName = keyof typeof PATHS;

function svg(tag: string, attributes: Record<string, string>, ...children: Element[]): Element {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);

    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
}

export function icon(name: IconName): Element {
    const attributes = { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };

    return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

export function jewel(): Element {
    const facets = Object.entries(FACETS).map(([d, fill]) => svg("path", { d, fill }));

    return svg("svg", { class: "jewel", viewBox: "0 0 60 60", "aria-hidden": "true" }, ...facets);
}

export function starRow(earned: number): Element {
    const row = Object.assign(document.createElement("span"), { className: "stars" });

    row.setAttribute("role", "img");
    row.setAttribute("aria-label", say(words.starsOf, earned, MOST_STARS));
    for (let i = 0; i < MOST_STARS; i++)
        row.appendChild(icon("star")).classList.toggle("earned", i < earned);
    return row;
}
