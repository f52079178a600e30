/** One element of a row, and how to bring it up to date. */
export interface Cell<Item> {
    element: HTMLElement;
    update(item: Item): void;
}

/** Shows a changing list. Its elements are made again only when the items' names change, so that
 * the focus, and a drag on a slider, survive all other changes. */
export class Row<Item> {
    private cells: Cell<Item>[] = [];
    private names = "";

    constructor(
        readonly element: HTMLElement,
        private readonly nameOf: (item: Item) => string,
        private readonly makeCell: (item: Item, index: number) => Cell<Item>,
    ) {}

    show(items: Item[]): void {
        const names = JSON.stringify(items.map(this.nameOf));

        if (names !== this.names) {
            this.names = names;
            this.cells = items.map(this.makeCell);
            this.element.replaceChildren(...this.cells.map((cell) => cell.element));
        }
        items.forEach((item, index) => this.cells[index]?.update(item));
    }
}
