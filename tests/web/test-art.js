// Looks, pictures and backdrops, by the pixels that the page shows.
import assert from "node:assert/strict";
import test, { after } from "node:test";
import { launchChromium, launchFirefox, serve, visit } from "./browser.js";
import { bundled, exportPage, released, write } from "./files.js";
import { RUNNING } from "./player.js";

/** 8 by 8 pixels. In reading order, its quarters are red, green, blue and black. */
const QUARTERS =
    "iVBORw0KGgoAAAANSUhEUgAAAAgAAAAICAIAAABLbSncAAAAGUlEQVR42mP4" +
    "z8AARwz/cSAKJdB5SIBaEgAr0i/RYHVcvwAAAABJRU5ErkJggg==";
const [RED, GREEN, BLUE, WHITE] = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
    [255, 255, 255],
];

const browser = await launchChromium();

after(() => browser.close());

test("art shows as it does on the desktop", () => {
    write("quarters.png", Buffer.from(QUARTERS, "base64"));
    const level = `<level version="1" title="Art">
      <view from="-6 -3" to="6 3"/><rules><allow name="rod"/></rules>
      <backdrop id="sky" from="0 0" to="1 0" color="#ffffff"/>
      <picture id="whole" image-file="quarters.png" from="-3 1" to="-5 1" mirrored="true"/>
      <picture id="cell" image-file="quarters.png" from="-2 1" to="0 1" columns="2" rows="2" cell="1"/>
      <picture id="faint" image-file="quarters.png" from="1 1" to="3 1" opacity="0.4"/>
      <particle id="a" at="-4 -2" fixed="true"/><particle id="b" at="4 -2" fixed="true"/>
      <particle id="c" at="4 -0.5"/><particle id="d" at="-4 -0.5"/>
      <polygon id="ground" on="a b c d" texture-file="quarters.png" texture-size="2"/>
      <sign id="sign" at="5 0" angle="90" text="█████" height="0.6" color="#0000ff" board="false"/>
    </level>`;

    return visit(browser, exportPage(write("art.djlevel", level)), {}, async (player) => {
        const shows = async (at, wanted) =>
            (await player.colourAt(at)).every((value, i) => Math.abs(value - wanted[i]) <= 2);

        // The picture shows once it is decoded.
        await player.until(() => shows([-1, 1], GREEN));
        for (const [at, wanted] of [
            [[-3.03, 1.97], RED],
            [[-4.5, 1.5], GREEN],
            [[-1.97, 0.03], GREEN],
            [[-2.05, 1], WHITE],
            [
                [1.5, 1.5],
                [255, 153, 153],
            ],
            [[-3.5, -1.5], BLUE],
            [[3.5, -0.7], GREEN],
            [[5, 0.7], BLUE],
            [[5.7, 0], WHITE],
        ])
            assert(await shows(at, wanted), `at ${at}: ${await player.colourAt(at)}`);
    });
});

/** In the page: how many of the scene's pixels change their green when it is drawn again from nothing. */
async function countStalePixels() {
    const canvas = document.querySelector(".scene");
    const pixels = () =>
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    const frame = () => new Promise(requestAnimationFrame);
    const decode = createImageBitmap;
    const decodings = [];
    const before = pixels();

    window.createImageBitmap = (blob) => decodings[decodings.push(decode(blob)) - 1];
    canvas.dispatchEvent(new Event("contextrestored"));
    await frame();
    await Promise.all(decodings);
    await frame();
    await frame();
    return pixels().filter((value, i) => i % 4 === 1 && Math.abs(value - before[i]) > 48).length;
}

for (const [pageOf, level] of [
    [bundled, "public-works/night-shift"],
    [bundled, "first-cuts/chain-reaction"],
    [bundled, "bright-ideas/windmill"],
    [released, "first-cuts/wrecking-ball"],
])
    test(`drawing only what moves leaves nothing behind in ${level}`, () => {
        return visit(browser, pageOf(level), {}, async (player) => {
            await player.pretendFramesTake(0);
            await player.frame.evaluate(() => dejeweled.buildSolution());
            await player.press("Run");
            await player.until(({ time }) => time > 1.5);
            await player.press("Menu");
            const stale = await player.frame.evaluate(countStalePixels);

            // The browser smooths a sharp corner a little differently where a clip cuts it.
            assert(stale < 10, `${stale} pixels`);
        });
    });

/** A ball swings for ever beside a picture, whose upper right quarter is at (1, 1). */
function swingingBall() {
    write("quarters.png", Buffer.from(QUARTERS, "base64"));
    return exportPage(
        write(
            "ball.djlevel",
            `<level version="1" title="Ball">
      <view from="-6 -3" to="6 3"/><rules time-limit="600"><allow name="rod"/></rules>
      <picture id="back" image-file="quarters.png" from="-2 0" to="2 0" draw-order="-1"/>
      <particle id="hook" at="4 2" fixed="true"/><particle id="ball" at="5 2" radius="0.4" fill-color="#0000ff"/>
      <rod id="arm" on="hook ball"/></level>`,
        ),
    );
}

async function runSlowly(player) {
    await player.pretendFramesTake(30);
    await player.press("Run");
}

async function assertWorkerDraws(player) {
    const shows = (at, colour) => async () => String(await player.colourAt(at)) === String(colour);

    await runSlowly(player);
    await player.until(() =>
        player.frame.evaluate(() => document.querySelector(".relieved + canvas") !== null),
    );
    await player.until(shows([1, 1], GREEN));
    await player.until(shows([4, 0.8], BLUE));
    await player.press("Stop");
    await player.until(shows([5.1, 1.9], BLUE));
    await player.until(shows([4, 0.8], WHITE));
}

test("a slow device draws on a second core", () =>
    visit(browser, swingingBall(), { cores: 2 }, assertWorkerDraws));

test("and so does Firefox", async (t) => {
    const firefox = await launchFirefox();

    t.after(() => firefox.close());
    await visit(firefox, swingingBall(), { cores: 2 }, assertWorkerDraws);
});

test("where its host forbids workers, the page goes on drawing", async (t) => {
    const headers = { "Content-Security-Policy": "worker-src 'none'" };
    const { origin } = await serve(t, { "/": swingingBall() }, headers);

    await visit(browser, origin + "/", { cores: 2, expectedErrors: /worker/ }, async (player) => {
        await runSlowly(player);
        await player.frame.waitForSelector(".scene + canvas");
        await player.until(({ phase, time }) => phase === RUNNING && time > 2);
        assert.equal(await player.frame.$(".relieved"), null);
        assert.deepEqual(await player.colourAt([1, 1]), GREEN);
    });
});
