// A level's own keys, sounds and music.
import assert from "node:assert/strict";
import test, { after } from "node:test";
import { launchChromium, serve, visit } from "./browser.js";
import { desktopHash, exportPage, write } from "./files.js";
import { BUILDING, RUNNING, WON } from "./player.js";

const RATE = 8000;
const [MUSIC, HORN, FANFARE] = [2, 3, 4];
const browser = await launchChromium();

after(() => browser.close());

/** Silence, in 8 bits. Each file is known by its length. */
function writeWave(name, seconds) {
    const file = Buffer.alloc(44 + seconds * RATE, 128);

    file.write("RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0........\x01\0\x08\0data", "latin1");
    file.writeUInt32LE(file.length - 8, 4);
    file.writeUInt32LE(RATE, 24);
    file.writeUInt32LE(RATE, 28);
    file.writeUInt32LE(seconds * RATE, 40);
    write(name, file);
}

writeWave("music.wav", MUSIC);
writeWave("horn.wav", HORN);
writeWave("fanfare.wav", FANFARE);

const level = write(
    "car.djlevel",
    `<level version="1" title="Car">
      <view from="-3 -1.5" to="4 2.5"/>
      <particle id="w" at="-3 -1" fixed="true"/><particle id="e" at="3 -1" fixed="true"/>
      <wall id="floor" on="w e" endless="true" friction="1"/>
      <particle id="a" at="-2.5 -0.5"/><particle id="b" at="-0.5 -0.5"/>
      <particle id="c" at="-0.5 0.25"/><particle id="d" at="-2.5 0.25"/>
      <particle id="rear" at="-2.25 -0.6"/><particle id="rear-rim" at="-2.25 -0.2"/>
      <particle id="front" at="-0.75 -0.6"/><particle id="front-rim" at="-0.75 -0.2"/>
      <polygon id="car" on="a b c d" carries-ref="rear front"/>
      <disc id="disc1" on="rear rear-rim" friction="1"/><disc id="disc2" on="front front-rim"/>
      <motor id="motor" on="rear d rear-rim" speed="360"/>
      <key id="pedals" keys="left-right"/><wire id="wire1" from-ref="pedals" to-ref="motor" input="speed"/>
      <key id="button" label="Horn"/><wire id="wire2" from-ref="button" to-ref="horn" input="play"/>
      <timer id="clock" delay="0.5" repeats="true"/><delay id="echo" delay="0.1"/>
      <particle id="hook" at="3 2" fixed="true"/><particle id="bob" at="3.3 1"/>
      <rope id="rope" on="hook bob"/>
      <wire id="wire3" from-ref="clock" to-ref="echo" input="in"/>
      <wire id="wire4" from-ref="echo" to-ref="rope" input="length"/>
      <goal id="goal1" from="0 -1" to="2 1" parts-ref="car"/>
      <music id="music1" sound-file="music.wav" loops="true" background="true"/>
      <sound id="horn" sound-file="horn.wav"/><sound id="sound1" sound-file="fanfare.wav" when="won"/>
    </level>`,
);

/** Keeps the lengths of the level's sounds that have been started and not stopped. */
function prepare(page) {
    return page.evaluateOnNewDocument(() => {
        const { start, stop } = AudioBufferSourceNode.prototype;
        const playing = new Set();

        window.heard = () =>
            [...playing].map(({ buffer }) => buffer.duration).filter((each) => each % 1 === 0);
        AudioBufferSourceNode.prototype.start = function (...rest) {
            playing.add(this);
            start.apply(this, rest);
        };
        AudioBufferSourceNode.prototype.stop = function () {
            playing.delete(this);
            stop.call(this);
        };
    });
}

test("with nothing to build, the first key starts the run and drives", () =>
    visit(browser, exportPage(level), {}, async (player) => {
        assert.equal((await player.status()).phase, BUILDING);
        await player.page.keyboard.down("ArrowRight");
        assert.equal((await player.until(({ phase }) => phase > RUNNING)).phase, WON);
    }));

test("keys drive a car, and the level's own sounds are heard", async (t) => {
    const { origin } = await serve(t, { "/": exportPage(level) });

    await visit(browser, origin + "/", { prepare }, async (player) => {
        const hears = (...lengths) =>
            player.frame.waitForFunction(
                (wanted) => `${window.heard()}` === wanted,
                {},
                `${lengths}`,
            );

        assert.equal(
            await player.frame.evaluate(() => dejeweled.replay(1, 120)),
            desktopHash(level, 1, 120, { solution: false }),
        );
        // Any key lets the page make sound, and the music then plays before the run.
        await player.page.keyboard.press("q");
        await hears(MUSIC);
        await player.press("Run");
        await player.press("Horn");
        await hears(MUSIC, HORN);
        await player.page.keyboard.press("z");
        await hears(MUSIC, HORN, HORN);
        await player.page.keyboard.down("ArrowRight");
        await player.until(({ phase }) => phase === WON);
        await hears(MUSIC, HORN, HORN, FANFARE);
        await player.press("Mute");
        await hears();
    });
});
