// Generated from src/ by `npm run build`.

/**
 * The text that a reader of the page sees, in the page's own characters. Rejects a page of more than 20,000,000
 * UTF-16 code units.
 */
export declare function htmlToText(html: string, signal?: AbortSignal): Promise<string>

/**
 * Puts each sentence on a line of its own, without changing how the text renders. Laying out the result
 * again changes nothing. Line ends become LF. Rejects a text of more than 10,000,000 UTF-16 code units.
 */
export declare function layoutProse(text: string, options?: LayoutOptions): Promise<string>

/**
 * Looks for each excerpt in its document: one list of verdicts for each document, in order. A document takes up to
 * 256 excerpts of up to 20,000 UTF-16 code units. One that is too large is `unverifiable` and fails no other.
 */
export declare function matchExcerpts(documents: Array<Document & { excerpts: string[] }>, signal?: AbortSignal): Promise<ExcerptMatch[][]>

/** Words that differ. Either side may be empty. */
export type Difference = {
  excerpt: string
  source: string
}

/** A Source as it was retrieved. */
export type Document = {
  kind: DocumentKind
  /** At most 20,000,000 UTF-16 code units. */
  content: string
  /** Whether the content is only the start of the Source. */
  truncated?: boolean
}

export type DocumentKind = "html" | "markdown" | "text"

/** `start` and `end` count UTF-16 code units: in `content` for text and Markdown, and in `htmlToText(content)` for HTML. Slicing there gives `passage`. */
export type ExcerptMatch = {
  status: "found"
  /** The Source's own text. */
  passage: string
  start: number
  end: number
  /** The passage without Markdown syntax, where that differs. */
  plain?: string
} | {
  status: "absent"
  /** Missing only when nothing in the Source is near. */
  nearest?: Nearest
  detail: string
} | {
  status: "unverifiable"
  reason: UnverifiableReason
  detail: string
}

export type LayoutOptions = {
  /** `markdown` unless given. */
  format?: ProseFormat
}

/** The passage most like an absent excerpt. As an excerpt, it is found. */
export type Nearest = {
  passage: string
  start: number
  end: number
  differences: Array<Difference>
}

/** How a text is read: `plain` has paragraphs and no other structure. */
export type ProseFormat = "markdown" | "plain"

export type UnverifiableReason = "truncated" | "no-readable-text" | "bot-challenge" | "undecodable" | "binary" | "too-large" | "too-repetitive"
