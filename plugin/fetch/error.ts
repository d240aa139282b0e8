/** The Harness's own codes where it has one for the fault. */
export type FetchCode =
  | 'WEB_INVALID_URL'
  | 'WEB_BLOCKED_URL'
  | 'WEB_REDIRECT_BLOCKED'
  | 'WEB_FETCH_TIMEOUT'
  | 'WEB_FETCH_TOO_LARGE'
  | 'WEB_UNSUPPORTED_CONTENT_TYPE'
  | 'WEB_PROVIDER_ERROR'
  | 'WEB_PDF_UNREADABLE'

export class FetchError extends Error {
  override readonly name = 'FetchError'
  readonly code: FetchCode

  constructor(code: FetchCode, message: string) {
    super(message)
    this.code = code
  }
}
