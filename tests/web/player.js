// Plays a page as a person does: by real mouse, touch and key events.
import { setTimeout as sleep } from "node:timers/promises";

/** DjPhase */
export const [MAP, BUILDING, RUNNING, WON, LOST] = [0, 1, 2, 3, 4];

/** In the page: the button whose name is or holds this text, once it is still; in the dialog, if
 * one is open. */
function findButton(wanted) {
    const scope = document.querySelector("dialog[open]") ?? document;
    const buttons = [...scope.querySelectorAll("button")].filter((each) => each.offsetWidth);
    const nameOf = (each) => each.getAttribute("aria-label") ?? each.textContent;
    const isStill = (each) => !each.closest("dialog, .result, .words")?.getAnimations().length;
    const found =
        buttons.findLast((each) => nameOf(each) === wanted) ??
        buttons.find((each) => nameOf(each).includes(wanted));

    return found && isStill(found) && found;
}

export class Player {
    constructor(page, frame) {
        this.page = page;
        this.frame = frame;
        this.isTouch = page.viewport()?.hasTouch;
    }

    status() {
        return this.frame.evaluate(() => dejeweled.status());
    }

    /** Waits until the screen shows all that has been done. */
    settle() {
        return this.frame.evaluate(
            () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
        );
    }

    /** Asks until the answer is true, and returns it. Puppeteer's own waits compile text in the
     * page, which its content security policy forbids in Firefox 140. */
    async poll(ask, describe) {
        for (const start = Date.now(); Date.now() - start < this.page.getDefaultTimeout();) {
            const answer = await ask();

            if (answer) return answer;
            await sleep(50);
        }
        throw new Error(await describe());
    }

    /** Waits until `holds` of the status, and returns that. */
    until(holds) {
        return this.poll(
            async () => {
                const status = await this.status();

                return (await holds(status)) && status;
            },
            async () => `never ${holds}: ${JSON.stringify(await this.status())}`,
        );
    }

    button(name) {
        return this.poll(
            async () => (await this.frame.evaluateHandle(findButton, name)).asElement(),
            () => `no button "${name}"`,
        );
    }

    async press(name) {
        const button = await this.button(name);

        await (this.isTouch ? button.tap() : button.click());
        await this.settle();
    }

    async text(selector) {
        await this.frame.waitForSelector(selector);
        return this.frame.$eval(selector, (element) =>
            element.matches("input") ? element.value : element.textContent,
        );
    }

    /** From a point of the level, in metres. */
    pixelOf(at) {
        return this.frame.evaluate((x, y) => dejeweled.pixelOf(x, y), ...at);
    }

    /** Pixels to a metre. */
    async scale() {
        return (await this.pixelOf([1, 0])).x - (await this.pixelOf([0, 0])).x;
    }

    async down(at) {
        const { x, y } = await this.pixelOf(at);

        if (this.isTouch) {
            this.finger = await this.page.touchscreen.touchStart(x, y);
        } else {
            await this.page.mouse.move(x, y);
            await this.page.mouse.down();
        }
    }

    async move(at) {
        const { x, y } = await this.pixelOf(at);

        await (this.isTouch ? this.finger.move(x, y) : this.page.mouse.move(x, y));
    }

    async up() {
        await (this.isTouch ? this.finger.end() : this.page.mouse.up());
        await this.settle();
    }

    async drag(from, ...through) {
        await this.down(from);
        for (const at of through) await this.move(at);
        await this.up();
    }

    /** Presses Run, and returns the status once the level is decided. */
    async run() {
        await this.press("Run");
        return this.until(({ phase }) => phase > RUNNING);
    }

    /** Plays what movesFor() gives for a jigsaw. */
    async playByHand(moves) {
        for (const { action, at } of moves) {
            if (action === "press") {
                await this.down(at);
            } else if (action === "release") {
                await this.move(at);
                await this.up();
            } else if (action === "secondary" && this.isTouch) {
                // A long press.
                await this.down(at);
                await sleep(650);
                await this.settle();
                await this.up();
            } else if (action === "secondary") {
                const { x, y } = await this.pixelOf(at);

                await this.page.mouse.click(x, y, { button: "right" });
            } else if (action === "lay-out") {
                await this.press("Lay out");
            }
        }
    }

    /** The scene's red, green and blue at a point of the level. */
    async colourAt(at) {
        await this.settle();
        return this.frame.evaluate(
            ({ x, y }) => {
                const canvas = document.querySelector(".scene:not(.relieved), .relieved + canvas");
                const pen = new OffscreenCanvas(1, 1).getContext("2d");
                const density = canvas.width / canvas.clientWidth;

                pen.drawImage(canvas, -Math.floor(x * density), -Math.floor(y * density));
                return [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
            },
            await this.pixelOf(at),
        );
    }

    /** The page chooses its detail by this many milliseconds, and not by the machine's load. */
    pretendFramesTake(milliseconds) {
        return this.frame.evaluate((step) => {
            let clock = 0;

            performance.now = () => (clock += step);
        }, milliseconds);
    }

    async reload() {
        await this.page.reload();
        await this.status();
    }
}
