export const MB = 1_000_000

/** After decompression. A longer page is cut, and stays within what the matcher reads. */
export const MAX_PAGE_BYTES = 16 * MB
/** After decompression. A longer PDF is refused, since its start alone cannot be read. */
export const MAX_PDF_BYTES = 64 * MB
export const MAX_PDF_PAGES = 10_000
export const MAX_PDF_CHARS = 16_000_000
export const PDF_DEADLINE_MS = 60_000
/** PDFium's memory, which holds the file too. */
export const PDF_MEMORY_MIB = 512

export const MAX_URL_CHARS = 8192
/** The Fetch standard's limit. */
export const MAX_REDIRECTS = 20
export const DEFAULT_TIMEOUT_MS = 60_000
