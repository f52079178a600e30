// A level names its keys as X11 does, and a browser in its own way.
import { words } from "../words";

const BROWSER_NAMES: Record<string, string> = {
    Left: "ArrowLeft",
    Right: "ArrowRight",
    Up: "ArrowUp",
    Down: "ArrowDown",
    Return: "Enter",
    Page_Up: "PageUp",
    Page_Down: "PageDown",
    space: " ",
    comma: ",",
    period: ".",
    slash: "/",
    minus: "-",
    plus: "+",
    equal: "=",
    semicolon: ";",
    bracketleft: "[",
    bracketright: "]",
};
const CAPS: Record<string, string> = { Left: "←", Right: "→", Up: "↑", Down: "↓", Return: "↵" };

function browserName(name: string): string {
    return BROWSER_NAMES[name] ?? name.replace(/_[LR]$/, "");
}

/** On a keyboard of another script, a letter is the key in its usual place. */
export function letterOf({ key, code }: KeyboardEvent): string {
    const isForeign = /^[^ -~]$/.test(key) && code.startsWith("Key");

    return (isForeign ? code.slice(3) : key).toLowerCase();
}

export function isKey(event: KeyboardEvent, name: string): boolean {
    return letterOf(event) === browserName(name).toLowerCase();
}

/** What is written on the key. */
export function capOf(name: string): string {
    const cap = name === "space" ? words.space : (CAPS[name] ?? browserName(name));

    return cap.length === 1 ? cap.toUpperCase() : cap;
}
