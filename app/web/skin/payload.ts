/** The bytes of one of the page's data blocks, which an export has gzipped and put in Base64. */
export async function unpack(block: Element | null): Promise<Uint8Array<ArrayBuffer>> {
    const text = atob(block?.textContent ?? "");
    const packed = new Uint8Array(text.length);

    block?.remove();
    for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);

    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));

    return new Uint8Array(await new Response(stream).arrayBuffer());
}
