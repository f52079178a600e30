// The files that `convert` writes, before any browser opens them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gunzipSync } from "node:zlib";
import { CLI, exportPage, project, rampLevel, run, scratch, top, write } from "./files.js";

function convert(input, name, options) {
    run(CLI, ["convert", input, "-o", scratch(name), "--unverified"], options);
    return readFileSync(scratch(name));
}

function gameIn(path) {
    const [, text] = /id="game">([^<]*)</.exec(readFileSync(path, "utf8"));

    return gunzipSync(Buffer.from(text, "base64"));
}

test("the same input gives the same bytes, with no program on PATH", () => {
    const elsewhere = { env: { ...process.env, PATH: "/nonexistent", TZ: "Asia/Tokyo" } };

    for (const name of ["same.html", "same.zip"])
        assert(
            convert(project("picture-box"), name).equals(
                convert(project("picture-box"), name, elsewhere),
            ),
        );
});

test("the zip holds the page as index.html, and nothing else", () => {
    const page = convert(project("first-cuts"), "first.html").toString();

    convert(project("first-cuts"), "first.zip");
    assert.equal(run("unzip", ["-Z1", scratch("first.zip")]), "index.html");
    assert(run("unzip", ["-p", scratch("first.zip"), "index.html"]) === page.trim());
    assert.match(page, /<title>First Cuts<\/title>/);
});

test("a lone level gives the page its title", () => {
    const page = exportPage(write("lone.djlevel", rampLevel("Über &amp; Out")));

    assert.match(readFileSync(page, "utf8"), /<title>Über &amp; Out<\/title>/);
});

test("solutions are left out unless they are asked for", () => {
    const pack = join(top, "tests/release/1/packs/first-cuts/first-cuts.djproject");

    assert(!gameIn(exportPage(pack)).includes("my-ball"));
    assert(gameIn(exportPage(pack, "--set", "solutions=true")).includes("my-ball"));
});

test("a level that is not proven is refused", () => {
    const level = write("unproven.djlevel", rampLevel().replace(/<solution>.*<\/solution>/s, ""));

    for (const name of ["unproven.html", "unproven.zip"])
        assert.throws(() => run(CLI, ["convert", level, "-o", scratch(name)]), /unproven\.djlevel/);
});
