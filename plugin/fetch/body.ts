// A response's body: what it is, and its bytes up to the limit for that kind.
import type { IncomingMessage } from 'node:http'
import { pipeline, type Transform } from 'node:stream'
import { MIMEType } from 'node:util'
import zlib from 'node:zlib'
import { FetchError } from './error.js'
import { MAX_PAGE_BYTES, MAX_PDF_BYTES, MB } from './limits.js'

export type TextKind = 'html' | 'markdown' | 'text'

export interface Body {
  kind: TextKind | 'pdf'
  bytes: Buffer
  charset?: string
  truncated: boolean
}

/** A PDF's header may follow this many bytes of something else. */
const HEAD_BYTES = 1024
const MAX_CODINGS = 3

type Decompressor = (start: Buffer) => Transform

const DECOMPRESSORS = new Map<string, Decompressor>([
  ['gzip', () => zlib.createGunzip()],
  ['x-gzip', () => zlib.createGunzip()],
  // Some servers leave out the zlib header, whose first byte names method 8.
  ['deflate', ([first = 0]) => (first % 16 === 8 ? zlib.createInflate() : zlib.createInflateRaw())],
  ['br', () => zlib.createBrotliDecompress()],
  ['zstd', () => zlib.createZstdDecompress()],
])

/** What servers say when they do not know, and for any download. */
const UNTYPED = /^(?:(?:application|binary)\/(?:octet-stream|(?:x-|force-)?download|unknown))?$/
const TEXTUAL =
  /^text\/|[/+](?:json|xml|yaml)$|^application\/(?:x-)?(?:ndjson|javascript|yaml|toml|bibtex|tex|latex|research-info-systems)$/

export async function readBody(response: IncomingMessage, url: URL): Promise<Body> {
  const type = mediaType(response)
  const chunks: Buffer[] = []
  let size = 0
  let kind: Body['kind'] | undefined
  const identify = () => kindOf(type?.essence ?? '', url, Buffer.concat(chunks, Math.min(size, HEAD_BYTES)))
  for await (const chunk of decompressed(response)) {
    chunks.push(chunk)
    size += chunk.length
    if (size >= HEAD_BYTES) kind ??= identify()
    if (kind === 'pdf') refuseLargePdf(Math.max(size, Number(response.headers['content-length'] ?? 0)))
    else if (size > MAX_PAGE_BYTES) break
  }
  kind ??= identify()
  const truncated = kind !== 'pdf' && size > MAX_PAGE_BYTES
  const bytes = Buffer.concat(chunks, truncated ? MAX_PAGE_BYTES : size)
  return { kind, bytes, charset: type?.params.get('charset') ?? undefined, truncated }
}

export function refuseLargePdf(bytes: number): void {
  if (bytes <= MAX_PDF_BYTES) return
  const message = `The PDF is larger than ${MAX_PDF_BYTES / MB} MB. Use an HTML version, or a part of it.`
  throw new FetchError('WEB_FETCH_TOO_LARGE', message)
}

function mediaType(response: IncomingMessage): MIMEType | undefined {
  try {
    return new MIMEType(response.headers['content-type'] ?? '')
  } catch {
    return undefined
  }
}

/** Repositories serve PDFs under any type, and sign-in pages under a PDF's. */
function kindOf(type: string, url: URL, head: Buffer): Body['kind'] {
  const start = head.toString('latin1')
  if (/^(?:\xEF\xBB\xBF)?\s*%PDF-/.test(start)) return 'pdf'
  if (type === 'text/html' || type === 'application/xhtml+xml') return 'html'
  const isPdf = /^application\/(?:x-)?pdf$/.test(type)
  const isUntyped = UNTYPED.test(type)
  const looksLikeHtml =
    /^(?:\xEF\xBB\xBF)?\s*<(?:!doctype html|!--|(?:html|head|body|meta|title|script|h1|div|p)[\s>])/i
  if ((isPdf || isUntyped) && looksLikeHtml.test(start)) return 'html'
  if (isPdf) return 'pdf'
  if (TEXTUAL.test(type) || (isUntyped && !head.some((byte) => byte < 9))) {
    return /markdown$/.test(type) || /\.(?:md|markdown|mdx)$/i.test(url.pathname) ? 'markdown' : 'text'
  }
  const message = `The content is ${isUntyped ? 'binary data' : type}, which cannot be read. Use an HTML, PDF or text version.`
  throw new FetchError('WEB_UNSUPPORTED_CONTENT_TYPE', message)
}

/** Streams inflate only as fast as they are read, so a compression bomb stops at the limit. */
function decompressed(response: IncomingMessage): AsyncIterable<Buffer> {
  const codings = (response.headers['content-encoding'] ?? '').toLowerCase().split(',')
  if (codings.length > MAX_CODINGS) throw new Error(`the body is compressed more than ${MAX_CODINGS} times over`)
  // Browsers ignore a coding that they do not know, such as `none` or `utf-8`.
  const stages = codings.flatMap((coding) => DECOMPRESSORS.get(coding.trim()) ?? [])
  return stages.reduceRight<AsyncIterable<Buffer>>((source, create) => decompress(source, create), response)
}

async function* decompress(source: AsyncIterable<Buffer>, create: Decompressor): AsyncIterable<Buffer> {
  const chunks = source[Symbol.asyncIterator]()
  const first = await chunks.next()
  if (first.done) return
  const stream = create(first.value)
  stream.write(first.value)
  // A failure reaches the reader through the stream.
  yield* pipeline({ [Symbol.asyncIterator]: () => chunks }, stream, () => {})
}
