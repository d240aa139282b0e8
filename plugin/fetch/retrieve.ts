// A URL to text. It needs no Harness.
import type { IncomingMessage } from 'node:http'
import { decodeBuffer } from 'encoding-sniffer'
import { type Body, readBody, type TextKind } from './body.js'
import { connect, type NetworkPolicy, type Resolver, type Route, systemResolver } from './connect.js'
import { FetchError } from './error.js'
import { DEFAULT_TIMEOUT_MS, MAX_REDIRECTS, MAX_URL_CHARS } from './limits.js'
import { readPdf } from './pdf.js'

export type { NetworkPolicy }

export interface RetrieveOptions {
  /** `public-only` unless given. */
  networkPolicy?: NetworkPolicy
  /** For every hop and the body together; 0 for none. Reading a PDF has a deadline of its own. */
  timeoutMs?: number
  signal?: AbortSignal
  /** Gives a host's addresses, in place of the system's resolver. */
  resolve?: Resolver
}

export interface Retrieved {
  /** After redirects. */
  url: string
  statusCode: number
  /** A PDF is `text`, with a marker line before each page. */
  kind: TextKind
  content: string
  truncated: boolean
}

const REDIRECTS = new Set([301, 302, 303, 307, 308])

/** The longest delay that a timer takes. */
export const MAX_TIMEOUT_MS = 2 ** 31 - 1

/** Any HTTP status is a result. Rejects with a `FetchError` that gives the reason, or with the signal's reason. */
export async function retrieve(address: string, options: RetrieveOptions = {}): Promise<Retrieved> {
  const { networkPolicy = 'public-only', timeoutMs = DEFAULT_TIMEOUT_MS, resolve = systemResolver, signal } = options
  if (networkPolicy !== 'public-only' && networkPolicy !== 'unrestricted') {
    throw new TypeError('networkPolicy must be "public-only" or "unrestricted"')
  }
  if (!Number.isInteger(timeoutMs) || timeoutMs < 0 || timeoutMs > MAX_TIMEOUT_MS) {
    throw new TypeError(`timeoutMs must be a whole number from 0 to ${MAX_TIMEOUT_MS}`)
  }
  const start = webUrl(address)
  const { url, statusCode, body } = await within(timeoutMs, signal, (signal) =>
    download(start, { networkPolicy, resolve, signal }),
  )
  const { kind, truncated } = body
  if (kind === 'pdf') return { url, statusCode, kind: 'text', content: await readPdf(body.bytes, signal), truncated }
  return { url, statusCode, kind, content: decode(body), truncated }
}

function decode({ kind, bytes, charset }: Body): string {
  // Only markup declares its own encoding. In other text, a `<meta charset>` is an example, and only a BOM counts.
  const maxBytes = kind === 'html' || bytes.subarray(0, 5).toString() === '<?xml' ? 16_384 : 3
  try {
    return decodeBuffer(bytes, { transportLayerEncodingLabel: charset, defaultEncoding: 'utf-8', maxBytes })
  } catch {
    const message = 'The page is in an encoding that browsers refuse to read, such as ISO-2022-KR. Use another copy.'
    throw new FetchError('WEB_UNSUPPORTED_CONTENT_TYPE', message)
  }
}

/** Settles at the deadline even if `work` cannot be interrupted, as a lookup cannot. */
async function within<T>(
  timeoutMs: number,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted()
  const controller = new AbortController()
  const stopped = Promise.withResolvers<never>()
  const abort = () => stopped.reject(signal?.reason)
  const expire = () => stopped.reject(new FetchError('WEB_FETCH_TIMEOUT', `The fetch timed out after ${timeoutMs} ms.`))
  const timer = timeoutMs > 0 ? setTimeout(expire, timeoutMs) : undefined
  signal?.addEventListener('abort', abort)
  try {
    return await Promise.race([stopped.promise, work(controller.signal)])
  } catch (error) {
    controller.abort()
    throw error
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', abort)
  }
}

async function download(start: URL, route: Route): Promise<{ url: string; statusCode: number; body: Body }> {
  let url = start
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    let response: IncomingMessage | undefined
    try {
      response = await connect(url, route)
      const { statusCode = 0, headers } = response
      if (!REDIRECTS.has(statusCode) || !headers.location) {
        return { url: url.href, statusCode, body: await (statusCode < 300 ? readBody : readErrorBody)(response, url) }
      }
      // Node reads a header as Latin-1, and browsers read this one as UTF-8.
      url = webUrl(Buffer.from(headers.location, 'latin1').toString(), url)
    } catch (error) {
      if (error instanceof FetchError) throw error
      throw new FetchError('WEB_PROVIDER_ERROR', `${url.host} could not be read: ${describe(error)}`)
    } finally {
      response?.destroy()
    }
  }
  const message = `It redirects more than ${MAX_REDIRECTS} times; the site may need cookies. Use another copy of it.`
  throw new FetchError('WEB_REDIRECT_BLOCKED', message)
}

/** The status is the answer, whatever came with it. */
async function readErrorBody(response: IncomingMessage, url: URL): Promise<Body> {
  const body = await readBody(response, url).catch(() => undefined)
  return body && body.kind !== 'pdf' ? body : { kind: 'text', bytes: Buffer.alloc(0), truncated: false }
}

function webUrl(address: string, from?: URL): URL {
  const subject = from ? `The URL that ${from.host} redirects to` : 'The URL'
  const url = URL.parse(address, from?.href)
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new FetchError('WEB_INVALID_URL', `${subject} is not an absolute http or https URL.`)
  }
  if (url.href.length > MAX_URL_CHARS) {
    throw new FetchError('WEB_INVALID_URL', `${subject} is longer than ${MAX_URL_CHARS} characters.`)
  }
  if (url.username || url.password) {
    throw new FetchError('WEB_BLOCKED_URL', `${subject} is blocked: it holds credentials, and none are ever sent.`)
  }
  return url
}

/** With the system's code, by which Raven tells a fault that may pass. */
function describe(error: unknown): string {
  if (error instanceof AggregateError) return describe(error.errors[0])
  const { message, code } = error as NodeJS.ErrnoException
  return code && !message.includes(code) ? `${message.trim()} (${code})` : message
}
