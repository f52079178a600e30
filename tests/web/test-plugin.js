// A stranger's plugins, made and built against an installed copy, in a page.
import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import test, { after } from "node:test";
import { launchChromium, visit } from "./browser.js";
import { build, desktopHash, rampLevel, run, scratch, write } from "./files.js";

const buildOptions = JSON.parse(run("meson", ["introspect", "--buildoptions", build]));
const option = (name) => buildOptions.find((each) => each.name === name).value;
const prefix = scratch("root" + option("prefix"));
const program = join(prefix, "bin/dejeweled-cli");
const env = {
    ...process.env,
    PKG_CONFIG_PATH: join(prefix, option("libdir"), "pkgconfig"),
    DEJEWELED_PLUGIN_PATH: ["acme.tie/build", "hopper/build"].map(scratch).join(":"),
};

run("meson", ["install", "--no-rebuild", "--quiet", "-C", build, "--destdir", scratch("root")]);
for (const [name, kind] of Object.entries({ "acme.tie": "constraint", hopper: "part" })) {
    run(program, ["new-plugin", scratch(name), "--kind", kind]);
    run("sh", ["-ec", "meson setup build; meson compile -C build"], { cwd: scratch(name), env });
}

const level = write(
    "strange.djlevel",
    `<level version="1">
       <particle id="a" at="0 0" fixed="true"/><particle id="b" at="3 4"/><particle id="c" at="6 0"/>
       <acme.tie id="tie" on="a b"/><hopper id="hop" on="c"/>
     </level>`,
);
const browser = await launchChromium();

function convert(input, name, changes = {}) {
    run(program, ["convert", input, "-o", scratch(name), "--unverified"], {
        env: { ...env, ...changes },
    });
    return scratch(name);
}

after(() => browser.close());

test("two plugins are linked in, and give the desktop's hash", () =>
    visit(browser, convert(level, "strange.html"), {}, async ({ frame }) => {
        assert.equal(
            await frame.evaluate(() => dejeweled.replay(1, 240)),
            desktopHash(level, 1, 240, { program, env }),
        );
    }));

test("so is one that only the rules name", () => {
    const allowing = write(
        "allowing.djlevel",
        rampLevel().replace("<allow", '<allow name="hopper"/><allow'),
    );

    return visit(browser, convert(allowing, "allowing.html"), {}, async (player) => {
        assert.equal(await player.text("[data-tool=hopper] .name"), "Hopper");
    });
});

test("without the linker, the message names the plugins and the packages", () => {
    assert.throws(
        () => convert(level, "unlinked.html", { PATH: "/nonexistent" }),
        /acme\.tie, hopper.*clang lld/,
    );
    assert(
        existsSync(
            convert(write("plain.djlevel", rampLevel()), "plain.html", { PATH: "/nonexistent" }),
        ),
    );
});

test("without its object, the message names the plugin and the step", () => {
    rmSync(scratch("hopper/build/hopper.wasm.o"));
    assert.throws(() => convert(level, "lacking.html"), /“hopper”.*hopper\.wasm\.o.*new-plugin/);
    assert(!existsSync(scratch("lacking.html")));
});
