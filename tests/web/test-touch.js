// Playing with fingers, on a small screen.
import assert from "node:assert/strict";
import test, { after } from "node:test";
import { launchChromium, PHONE, PHONE_ON_ITS_SIDE, visit } from "./browser.js";
import { bundled, exportPage, RAMP, rampPack, released } from "./files.js";
import { RUNNING, WON } from "./player.js";

const browser = await launchChromium();
const ramps = exportPage(rampPack("ramps", ["One", "Two"]));

/** Each control is large enough for a thumb, lies within the screen, and is covered by no other. */
async function assertReachable({ frame }) {
    const faults = await frame.evaluate(async () => {
        const scope = document.querySelector("dialog[open], .result") ?? document;
        const endless = ({ effect }) => effect.getTiming().iterations === Infinity;

        await Promise.allSettled(
            document.getAnimations().map((each) => endless(each) || each.finished),
        );
        return [...scope.querySelectorAll("button, input")].flatMap((control) => {
            if (!control.offsetWidth) return [];
            control.scrollIntoView({ block: "nearest", inline: "nearest" });

            const { x, y, width, height } = control.getBoundingClientRect();
            const isInside =
                x > -1 && y > -1 && x + width < innerWidth + 1 && y + height < innerHeight + 1;
            const isOnTop = control.contains(
                document.elementFromPoint(x + width / 2, y + height / 2),
            );
            const name = control.getAttribute("aria-label") ?? control.textContent;

            return Math.min(width, height) > 43.5 && isInside && isOnTop
                ? []
                : [[name, x, y, width, height]];
        });
    });

    assert.deepEqual(faults, []);
}

after(() => browser.close());

for (const viewport of [PHONE, PHONE_ON_ITS_SIDE]) {
    const size = `${viewport.width} × ${viewport.height}`;

    test(`a level is won at ${size}, with every control in reach`, () =>
        visit(browser, ramps, { viewport }, async (player) => {
            for (const name of ["Levels", "Menu", "Close", "One", "Wall"]) {
                await player.button(name);
                await assertReachable(player);
                await player.press(name);
            }
            assert.equal(
                await player.frame.$eval(".scene", ({ width }) => width),
                2 * viewport.width,
            );
            await player.drag(...RAMP);
            assert.equal((await player.run()).phase, WON);
            await player.button("Next Level");
            await assertReachable(player);
        }));

    test(`sliders, keys and many tools are in reach at ${size}`, async () => {
        for (const path of [
            "first-cuts/wrecking-ball",
            "first-cuts/star-jump",
            "bright-ideas/open-field",
            "picture-box/seahorses",
        ]) {
            await visit(browser, released(path), { viewport }, async (player) => {
                await player.button("Menu");
                if (path.endsWith("ball")) {
                    await player.drag([-2.4291, 3.4492], [-0.05, 1.6]);
                    await player.frame.waitForSelector(".settings input");
                }
                await assertReachable(player);
            });
        }
    });
}

for (const [level, viewport] of [
    ["grand-opening", PHONE],
    ["grand-opening", PHONE_ON_ITS_SIDE],
    ["night-shift", PHONE_ON_ITS_SIDE],
]) {
    test(`all tools of ${level} show without scrolling at ${viewport.width} × ${viewport.height}`, () =>
        visit(browser, bundled("public-works/" + level), { viewport }, async (player) => {
            await player.button("Erase");
            assert.deepEqual(
                await player.frame.$eval(".tools", (strip) => [
                    strip.scrollWidth - strip.clientWidth,
                    strip.scrollHeight - strip.clientHeight,
                ]),
                [0, 0],
            );
            await assertReachable(player);
        }));
}

test("Public Works’ lorry gets a wheel on two struts, and is driven by a button", () =>
    visit(browser, bundled("public-works/uphill-work"), { viewport: PHONE }, async (player) => {
        await player.press("Small Wheel");
        await player.drag([-4.7, 0.28]);
        await player.press("Steel");
        await player.drag([-4.75, 0.62], [-4.7, 0.2]);
        await player.drag([-5.5, 0.62], [-4.7, 0.2]);
        await player.press("Run");
        await (await player.button("Right")).touchStart();

        const { phase, stars } = await player.until((status) => status.phase > RUNNING);

        assert.deepEqual([phase, stars], [WON, 3]);
    }));

test("two fingers zoom and pan, and build nothing", () =>
    visit(browser, ramps, { viewport: PHONE }, async (player) => {
        await player.press("Play");
        await player.press("Wall");

        const scale = await player.scale();
        const { x, y } = await player.pixelOf([0, 2]);
        const left = await player.page.touchscreen.touchStart(x - 40, y);
        const right = await player.page.touchscreen.touchStart(x + 40, y);

        await left.move(x - 80, y + 30);
        await right.move(x + 80, y + 30);
        await left.end();
        await right.end();
        await player.settle();

        const moved = await player.pixelOf([0, 2]);
        assert(Math.abs((await player.scale()) / scale - 2) < 0.01);
        assert(Math.hypot(moved.x - x, moved.y - y - 30) < 1);
        assert.equal((await player.status()).cost, 0);
    }));

test("a button on the screen holds one of the level's keys down", () =>
    visit(browser, released("first-cuts/star-jump"), { viewport: PHONE }, async (player) => {
        await player.press("Slow Motion");
        await player.press("Run");
        await (await player.button("Spread the legs")).touchStart();
        assert.equal((await player.until(({ phase }) => phase > RUNNING)).phase, WON);
    }));
