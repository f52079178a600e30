// Makes elements. Text only ever becomes text nodes and attribute values, and never markup.
import { icon, type IconName } from "./icons";

type Child = Node | string | false | undefined;

export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    attributes: Record<string, string> = {},
    ...children: Child[]
): HTMLElementTagNameMap[Tag] {
    const element = document.createElement(tag);

    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children.filter((child): child is Node | string => Boolean(child)));
    return element;
}

/** For what is set in every frame: the page is laid out again only if it differs. */
export function setText(element: Element, text: string): void {
    if (element.textContent !== text) element.textContent = text;
}

export function setAttribute(element: Element, name: string, value: string | boolean): void {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

export function setShown(element: Element, isShown: boolean): void {
    element.toggleAttribute("hidden", !isShown);
}

export function button(
    classes: string,
    label: string,
    picture: IconName | undefined,
    action: () => void,
): HTMLButtonElement {
    const element = make(
        "button",
        { class: classes },
        picture && icon(picture),
        make("span", {}, label),
    );

    element.addEventListener("click", action);
    return element;
}

/** One that shows only its icon. */
export function roundButton(
    label: string,
    picture: IconName,
    action: () => void,
): HTMLButtonElement {
    const element = make(
        "button",
        { class: "round", "aria-label": label, title: label },
        icon(picture),
    );

    element.addEventListener("click", action);
    return element;
}

/** Marks the element that takes the focus when its screen or dialog opens. */
export function focusedFirst<T extends HTMLElement>(element: T): T {
    element.dataset.first = "";
    return element;
}
