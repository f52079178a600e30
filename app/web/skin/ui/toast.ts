// A message that shows for a while over any screen.
import { make } from "./dom";

const region = make("div", { class: "toasts", role: "status" });
let timer = 0;

document.body.append(region);

export function toast(message: string): void {
    region.replaceChildren(make("p", { dir: "auto" }, message));
    clearTimeout(timer);
    timer = window.setTimeout(() => region.replaceChildren(), 2500 + 50 * message.length);
}
