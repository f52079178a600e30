// Playing with the keyboard alone, and what a screen reader is told.
import assert from "node:assert/strict";
import test, { after } from "node:test";
import { launchChromium, visit } from "./browser.js";
import { exportPage, RAMP, rampPack, released } from "./files.js";
import { BUILDING, RUNNING, WON } from "./player.js";

const browser = await launchChromium();
const ramps = exportPage(rampPack("ramps", ["One", "Two"]));

async function type(player, ...keys) {
    for (const key of keys) await player.page.keyboard.press(key);
    await player.settle();
}

function focused({ frame }) {
    return frame.evaluate(
        () => document.activeElement.ariaLabel ?? document.activeElement.textContent,
    );
}

/** With the arrow keys, which move the pointer by 10 pixels. */
async function steer(player, from, to) {
    const steps = (distance, back, forth) =>
        Array(Math.round(Math.abs(distance) / 10)).fill(distance < 0 ? back : forth);

    await type(
        player,
        ...steps(to.x - from.x, "ArrowLeft", "ArrowRight"),
        ...steps(to.y - from.y, "ArrowUp", "ArrowDown"),
    );
}

after(() => browser.close());

test("from the title to the second level", () =>
    visit(browser, ramps, {}, async (player) => {
        const { keyboard } = player.page;

        await player.button("Play");
        await type(player, "Tab", "Enter");
        assert.match(await focused(player), /One/);
        await type(player, "Enter", "1");

        const [from, to] = await Promise.all(RAMP.map((at) => player.pixelOf(at)));
        await steer(player, { x: 640, y: 360 }, from);
        await keyboard.down("Enter");
        await steer(player, from, to);
        await keyboard.up("Enter");
        assert((await player.status()).cost > 20);

        await keyboard.down("Control");
        await type(player, "z");
        assert.equal((await player.status()).cost, 0);
        await type(player, "y");
        await keyboard.up("Control");

        await type(player, "Space");
        await player.until(({ phase }) => phase === WON);
        await player.frame.waitForFunction(
            () => document.activeElement.textContent === "Next Level",
        );
        await type(player, "Enter");
        assert.equal((await player.status()).level, 1);
    }));

test("Escape stops a run, then opens and closes the menu", () =>
    visit(browser, ramps, {}, async (player) => {
        await player.button("Play");
        await type(player, "Enter", "Space", "Escape");
        assert.equal((await player.status()).phase, BUILDING);
        await type(player, "Escape");
        assert.equal(await player.text("dialog h2"), "Menu");
        await type(player, "Escape");
        assert.equal(await player.frame.$("dialog[open]"), null);
        assert.match(await focused(player), /^Scene/);
    }));

test("a level's own key wins it", () =>
    visit(browser, released("first-cuts/star-jump"), {}, async (player) => {
        await player.press("Slow Motion");
        await player.page.keyboard.press("Space");
        await player.page.keyboard.down("ArrowDown");
        assert.equal((await player.until(({ phase }) => phase > RUNNING)).phase, WON);
    }));

test("every control of every screen has a name", () =>
    visit(browser, ramps, {}, async (player) => {
        const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];

        for (const name of ["Levels", "One", "Menu", "Share", "Close"]) {
            await player.button(name);
            const nodes = flatten(await player.page.accessibility.snapshot());
            const controls = nodes.filter(({ role }) =>
                /button|switch|textbox|application/.test(role),
            );

            assert(controls.some((control) => control.name.includes(name)));
            assert.deepEqual(
                controls.filter((control) => !control.name),
                [],
            );
            await player.press(name);
        }
    }));

test("a wish for less motion stops the animations", () => {
    const prepare = (page) =>
        page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]);

    return visit(browser, ramps, { prepare }, async (player) => {
        const count = () => player.frame.evaluate(() => document.getAnimations().length);

        await player.button("Play");
        assert.equal(await count(), 0);
        await player.press("Menu");
        await player.press("Reduce Motion");
        assert((await count()) > 0);
    });
});
