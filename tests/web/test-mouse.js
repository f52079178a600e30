// Playing with a mouse.
import assert from "node:assert/strict";
import test, { after } from "node:test";
import { launchChromium, visit } from "./browser.js";
import {
    bundled,
    exportPage,
    levelsOf,
    movesFor,
    project,
    RAMP,
    rampPack,
    released,
    write,
} from "./files.js";
import { BUILDING, LOST, RUNNING, WON } from "./player.js";

const browser = await launchChromium();
const ramps = exportPage(rampPack("ramps", ["One", "Two"]));
const isDark = (colour) => colour.every((value) => value < 100);

after(() => browser.close());

test("lose, build, undo, redo, win and go on", () =>
    visit(browser, ramps, {}, async (player) => {
        await player.press("Levels");
        assert(await player.frame.$("li:nth-child(2) .card:disabled"));
        await player.press("One");
        assert.equal((await player.run()).phase, LOST);
        await player.press("Try Again");

        await player.press("Wall");
        assert.equal(await player.text("[data-tool=wall] .price"), "10 / m");
        await player.drag(...RAMP);
        assert(isDark(await player.colourAt([-1, 2])));
        await player.press("Undo");
        assert(!isDark(await player.colourAt([-1, 2])));
        await player.press("Redo");

        const { phase, cost, stars } = await player.run();
        assert.equal(phase, WON);
        assert(Math.abs(cost - 10 * Math.hypot(2, 1)) < 1);
        assert.equal((await player.frame.$$(".result .earned")).length, stars);
        await player.press("Next Level");
        assert.equal(await player.text("h1"), "Two");
    }));

test("the budget counts down in a drag, and a part that is too dear says so", () =>
    visit(browser, ramps, {}, async (player) => {
        await player.press("Play");
        await player.press("Wall");
        await player.down([-2.5, 1]);
        await player.move([0.5, 1]);
        await player.settle();
        assert(Math.abs((await player.text(".budget b")) - 10) < 0.5);
        await player.move([2.5, 1]);
        assert.match(await player.text(".objection"), /budget/i);
        await player.up();
        assert.equal(await player.text(".budget b"), "40");
    }));

test("stopping gives the build back, and the wheel zooms", () =>
    visit(browser, ramps, {}, async (player) => {
        await player.press("Play");
        await player.press("Wall");
        await player.drag(...RAMP);
        await player.press("Slow Motion");
        await player.press("Run");
        assert((await player.until(({ phase }) => phase >= RUNNING)).is_slow);
        await player.press("Stop");
        assert.equal((await player.status()).phase, BUILDING);
        assert(isDark(await player.colourAt([-1, 2])));

        const scale = await player.scale();
        await player.page.mouse.move(600, 300);
        await player.page.mouse.wheel({ deltaY: -200 });
        await player.settle();
        assert((await player.scale()) > 1.2 * scale);
    }));

test("a ball is made heavy with its sliders, and knocks the jewels out", () =>
    visit(browser, released("first-cuts/knock-knock"), {}, async (player) => {
        await player.press("Particle");
        await player.drag([-3.9, 4.9]);
        for (const slider of await player.frame.$$(".settings input")) {
            const { width, height } = await slider.boundingBox();

            await slider.click({ offset: { x: 0.78 * width, y: height / 2 } });
        }
        assert.match(await player.text(".settings b"), /^1[4-7].*kg/);
        assert.equal((await player.run()).phase, WON);
        assert.equal(await player.text(".goal b"), "3 / 3");
    }));

test("a slow device gets a plainer run, and its build in full", () =>
    visit(browser, bundled("bright-ideas/open-field"), {}, async (player) => {
        const width = () => player.frame.$eval(".scene", (canvas) => canvas.width);

        await player.pretendFramesTake(30);
        await player.press("Run");
        await player.frame.waitForFunction(() => document.querySelector(".scene").width < 1280);
        await player.press("Stop");
        assert.equal(await width(), 1280);
    }));

test("a jigsaw shows its picture, and is put together by hand", async () => {
    const [level] = levelsOf(project("picture-box"));
    const moves = movesFor(level);

    await visit(browser, exportPage(level), {}, async (player) => {
        await player.until(({ phase }) => phase === RUNNING);
        await player.playByHand(moves.slice(0, -2));

        const colour = await player.colourAt(moves.at(-2).at);
        assert(
            Math.max(...colour) - Math.min(...colour) > 20,
            `the last piece is a grey ${colour}`,
        );
        await player.playByHand(moves.slice(-2));
        await player.until(({ phase }) => phase === WON);
    });
});

test("a car is drawn, given a motor and driven to its goal", () => {
    const level = `<level version="1" title="Car">
      <view from="-5 -1" to="5 4"/>
      <rules time-limit="10"><allow name="box"/><allow name="ball"/><allow name="motor"/></rules>
      <particle id="l" at="-5 0" fixed="true"/><particle id="r" at="5 0" fixed="true"/>
      <wall id="floor" on="l r"/>
      <build-zone id="zone" from="0 0" to="5 3"/>
      <particle id="load" at="2.5 2"/>
      <goal id="home" from="-3 0.5" to="-1 3" parts-ref="load"/>
    </level>`;

    return visit(browser, exportPage(write("car.djlevel", level)), {}, async (player) => {
        await player.press("Box");
        await player.drag([1, 0.6], [4, 1.2]);
        await player.press("Ball");
        await player.drag([1.5, 0.6], [1.5, 0.1]);
        await player.drag([3.5, 0.6], [3.5, 0.1]);
        await player.press("Motor");
        await player.drag([3.5, 0.6]);
        assert.equal((await player.run()).phase, WON);
    });
});
