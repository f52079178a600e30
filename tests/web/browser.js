// Starts the browsers that are on PATH, and opens pages in them.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { Player } from "./player.js";

export const DESKTOP = { width: 1280, height: 720 };
export const PHONE = {
    width: 360,
    height: 640,
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
};
export const PHONE_ON_ITS_SIDE = { ...PHONE, width: 640, height: 360 };

/** Milliseconds. A busy machine must not fail a test. */
const PATIENCE = 180e3;

function findProgram(...names) {
    const folders = process.env.PATH.split(delimiter);
    const path = names.flatMap((name) => folders.map((each) => join(each, name))).find(existsSync);

    assert(path, `${names[0]} is not on PATH`);
    return path;
}

export function launchChromium() {
    return puppeteer.launch({
        executablePath: findProgram("chromium", "google-chrome"),
        defaultViewport: DESKTOP,
        timeout: PATIENCE,
        args: [
            "--disable-gpu",
            "--disable-quic",
            "--disable-component-update",
            // Or each new window spends a second of processor time on its address bar.
            "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
        ],
    });
}

export function launchFirefox() {
    return puppeteer.launch({
        browser: "firefox",
        executablePath: findProgram("firefox-esr", "firefox"),
        timeout: PATIENCE,
        defaultViewport: DESKTOP,
        extraPrefsFirefox: { "network.dns.disabled": true },
    });
}

/** Runs `use` on a Player in a tab with storage of its own, and fails on any error in the page.
 * `prepare` gets the tab before it is loaded. The page sees one core unless `cores` says more, so
 * that a busy machine does not move its drawing to a worker. */
export async function visit(browser, address, options, use) {
    const { viewport, cores = 1, prepare, expectedErrors } = options;
    const context = await browser.createBrowserContext({ downloadBehavior: options.downloads });
    const page = await context.newPage();
    const errors = [];

    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    try {
        // This sends a command that Firefox 140 lacks, so a tab of the usual size does without.
        if (viewport) await page.setViewport(viewport);
        await page.evaluateOnNewDocument(
            (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
            cores,
        );
        await prepare?.(page);
        await page.goto(address.startsWith("http") ? address : pathToFileURL(address).href);
        await use(new Player(page, page.frames().at(-1)));
        assert.deepEqual(
            errors.filter((error) => !expectedErrors?.test(error)),
            [],
        );
    } finally {
        await context.close();
    }
}

/** A static host on loopback, for files by their address. It notes what it is asked for. */
export async function serve(test, files, headers = {}) {
    const requests = [];
    const server = createServer(({ url }, response) => {
        requests.push(url);
        response.writeHead(files[url] ? 200 : 404, { "Content-Type": "text/html", ...headers });
        response.end(files[url] && readFileSync(files[url]));
    });

    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    test.after(() => server.close());
    return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}
