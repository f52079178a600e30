// Chooses the page's language, and writes its sentences and numbers.
import { unpack } from "./payload";
import type { Runtime } from "./runtime";
import { words } from "./words";

let numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

/** The catalogue of the first of the browser's languages that the page has. English needs none. */
function chooseCatalogue(): HTMLElement | undefined {
    const catalogues = [...document.querySelectorAll<HTMLElement>("script[lang]")];
    const find = (tag: string) => catalogues.find(({ lang }) => lang.toLowerCase() === tag);

    for (const tag of navigator.languages) {
        const [language = ""] = tag.toLowerCase().split("-");
        const catalogue = find(tag.toLowerCase()) ?? find(language);

        if (catalogue || language === "en") return catalogue;
    }
    return undefined;
}

export async function chooseLanguage(runtime: Runtime): Promise<void> {
    const catalogue = chooseCatalogue();

    if (!catalogue) return;
    runtime.c.web_set_catalogue(runtime.copyIn(await unpack(catalogue)));
    document.documentElement.lang = catalogue.lang;
    numbers = new Intl.NumberFormat(catalogue.lang, { maximumFractionDigits: 1 });
    for (const name of Object.keys(words) as (keyof typeof words)[])
        words[name] = runtime.lend(words[name], (at) =>
            runtime.text(runtime.c.dj_translate(0, at)),
        );
}

export function numeral(value: number): string {
    return numbers.format(value);
}

/** Fills in %s and %d, or %2$s and the like where a translation changes their order. */
export function say(text: string, ...values: (string | number)[]): string {
    let next = 0;

    return text.replace(/%(?:(\d)\$)?[sd]/g, (_, place: string | undefined) => {
        const value = values[place ? Number(place) - 1 : next++] ?? "";

        return typeof value === "number" ? numeral(value) : value;
    });
}
