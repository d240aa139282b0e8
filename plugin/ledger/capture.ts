// Content from the web and from the workspace.
import { open, stat } from 'node:fs/promises'
import { relative, resolve, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { EvidenceArrival } from '../../index.js'
import { MAX_PDF_BYTES } from '../fetch/limits.js'
import { readPdf } from '../fetch/pdf.js'
import type { Context } from '../harness/types.js'
import { type SearchResult, type Web, webOf } from '../harness/web.js'
import { isInside, realLocation } from './disk.js'
import { isLedgerError, LedgerError, messageOf } from './errors.js'

export type Capture = Omit<EvidenceArrival, 'capturedAt'> & { capturedAt?: string; content: string | Uint8Array }

/** A longer timer would fire at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1

interface Errand {
  ctx: Context
  timeoutMs: number
  signal?: AbortSignal
}

/** Ends on time even if the provider ignores its signal. */
async function ask<T>(
  { ctx, timeoutMs, signal }: Errand,
  what: string,
  request: (web: Web, signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const web = webOf(ctx)
  if (!web) throw new LedgerError('WEB_UNAVAILABLE', 'the Harness has no web service. Give the content, or a file.')
  signal?.throwIfAborted()
  const deadline = new AbortController()
  const timer = setTimeout(() => deadline.abort(), Math.min(timeoutMs, MAX_TIMEOUT_MS))
  const stop = AbortSignal.any(signal ? [signal, deadline.signal] : [deadline.signal])
  const stopped = Promise.withResolvers<never>()
  stop.addEventListener('abort', stopped.reject)
  try {
    return await Promise.race([stopped.promise, request(web, stop)])
  } catch (cause) {
    signal?.throwIfAborted()
    if (stop.aborted) throw new LedgerError('FETCH_TIMEOUT', `${what} took more than ${timeoutMs} ms.`)
    throw new LedgerError('FETCH_FAILED', `${what} failed: ${messageOf(cause)}`, { cause })
  } finally {
    clearTimeout(timer)
    stop.removeEventListener('abort', stopped.reject)
  }
}

export function search(errand: Errand, query: string, maxResults: number): Promise<SearchResult> {
  return ask(errand, 'the search', (web, signal) => web.search({ query, maxResults }, signal))
}

export async function captureWeb(errand: Errand, url: string): Promise<Capture> {
  const page = await ask(errand, `fetching ${url}`, (web, signal) => web.fetch({ url }, signal))
  if (page.statusCode < 200 || page.statusCode > 299) {
    throw new LedgerError('FETCH_STATUS', `${url} answered with HTTP ${page.statusCode}.`)
  }
  const withoutFragment = (address: string) => URL.parse(address)?.href.replace(/#.*/, '')
  return {
    origin: page.url,
    content: page.body.content,
    provenance: 'fetched',
    kind: page.body.kind === 'html' ? 'html' : undefined,
    truncated: page.truncated,
    redirectedFrom: withoutFragment(page.url) === withoutFragment(url) ? undefined : url,
  }
}

/** `workspace` is a real path. */
export async function captureFile(
  workspace: string,
  origin: string,
  maxBytes: number,
  signal?: AbortSignal,
): Promise<Capture> {
  const name = JSON.stringify(origin)
  try {
    const path = await realLocation(origin.startsWith('file://') ? fileURLToPath(origin) : resolve(workspace, origin))
    if (!isInside(workspace, path)) {
      throw new LedgerError('ORIGIN_OUTSIDE_WORKSPACE', `${name} is outside the workspace. Copy the file into it.`)
    }
    const stats = await stat(path)
    if (!stats.isFile()) throw new Error('it is not a file')
    const file = await open(path)
    try {
      const { buffer: head } = await file.read(Buffer.alloc(5), 0, 5, 0)
      const isPdf = head.toString('latin1') === '%PDF-'
      const [most, limit] = isPdf ? [MAX_PDF_BYTES, 'the limit for a PDF'] : [maxBytes, 'maxEvidenceBytes']
      if (stats.size > most) {
        throw new LedgerError('EVIDENCE_TOO_LARGE', `${name} has ${stats.size} bytes, and ${limit} is ${most}.`)
      }
      const bytes = await file.readFile({ signal })
      const capture = { origin: relative(workspace, path).replaceAll(sep, '/'), provenance: 'file' } as const
      if (!isPdf) return { ...capture, content: bytes }
      return { ...capture, kind: 'text', content: (await readPdf(bytes, signal)).replaceAll('\0', '') }
    } finally {
      await file.close()
    }
  } catch (cause) {
    signal?.throwIfAborted()
    if (isLedgerError(cause)) throw cause
    throw new LedgerError('ORIGIN_UNREADABLE', `${name} cannot be read: ${messageOf(cause)}`, { cause })
  }
}
