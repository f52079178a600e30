// How much decoration a device can afford in a run, judged by how long its frames take. Without a
// GPU, a canvas is filled on the thread that draws it.

/** Each step down also leaves out what those above it do. */
export const Detail = {
    /** Fewer pixels than the screen has. */
    Coarse: 0,
    /** No reflections, sparkles or confetti. */
    Bare: 1,
    /** No glow. */
    Unlit: 2,
    Full: 3,
};

// Milliseconds of work in a frame, of the 16.7 that there are.
const TOO_SLOW = 12;
const AMPLY_FAST = 4;
/** Frames are judged by the median of this many, so that one hitch changes nothing. */
const BATCH = 5;
const FAST_BATCHES_TO_RECOVER = 24;

/** Returns a function to call as each frame starts. A message that is sent then arrives once the
 * frame is painted. */
export function frameTimer(onPainted: (milliseconds: number) => void): () => void {
    const channel = new MessageChannel();
    let start = 0;

    channel.port1.onmessage = () => onPainted(performance.now() - start);
    return () => {
        start = performance.now();
        channel.port2.postMessage(null);
    };
}

export class DetailChooser {
    detail = Detail.Full;
    private times: number[] = [];
    private fastBatches = 0;
    private hasWorker = false;
    private readonly timer = frameTimer((milliseconds) => this.note(milliseconds));

    constructor(private readonly onChange: () => void) {}

    /** Call it as a frame of the page starts. */
    timeFrame(): void {
        if (!this.hasWorker) this.timer();
    }

    /** Once a worker draws, only its frames count, and it starts again with full detail. */
    noteWorker(milliseconds: number): void {
        if (!this.hasWorker) {
            this.hasWorker = true;
            this.times = [];
            this.detail = Detail.Full;
            this.onChange();
        }
        this.note(milliseconds);
    }

    private note(milliseconds: number): void {
        if (this.times.push(milliseconds) < BATCH) return;
        const median = this.times.sort((a, b) => a - b)[BATCH >> 1] ?? 0;

        this.times = [];
        this.fastBatches = median < AMPLY_FAST ? this.fastBatches + 1 : 0;
        if (median > TOO_SLOW && this.detail > Detail.Coarse) {
            this.detail--;
            this.onChange();
        } else if (this.fastBatches >= FAST_BATCHES_TO_RECOVER && this.detail < Detail.Full) {
            this.detail++;
            this.onChange();
            this.fastBatches = 0;
        }
    }
}
