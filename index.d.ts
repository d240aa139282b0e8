// Generated from src/ by `npm run build`.

/**
 * Puts each sentence on a line of its own, without changing how the text renders. Laying out the result
 * again changes nothing. Line ends become LF. Rejects a text of more than 10,000,000 UTF-16 code units.
 */
export declare function layoutProse(text: string, options?: LayoutOptions): Promise<string>

export type LayoutOptions = {
  /** `markdown` unless given. */
  format?: ProseFormat
}

/** How a text is read: `plain` has paragraphs and no other structure. */
export type ProseFormat = "markdown" | "plain"
