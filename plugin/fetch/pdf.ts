// A PDF to paged text, in a child process that can neither stall nor exhaust the host. It needs no Harness.
import { spawn } from 'node:child_process'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { joinPages } from '../../index.js'
import { Lane } from '../raven/lane.js'
import { refuseLargePdf } from './body.js'
import { FetchError } from './error.js'
import { MAX_PDF_CHARS, MAX_PDF_PAGES, PDF_DEADLINE_MS, PDF_MEMORY_MIB } from './limits.js'
import type { Fault, Reading } from './pdf/document.js'

export interface PdfLimits {
  deadlineMs?: number
  memoryMib?: number
}

const READER = fileURLToPath(new URL('./pdf/reader.js', import.meta.url))
const HEAP_MIB = 256
const WASM_PAGES_PER_MIB = 16

const readers = new Lane(2)

/**
 * The text of each page after a line such as `[PDF page 2]`. Rejects with a `FetchError` that says why the PDF cannot
 * be read, or with the signal's reason.
 */
export async function readPdf(bytes: Uint8Array, signal?: AbortSignal, limits: PdfLimits = {}): Promise<string> {
  refuseLargePdf(bytes.length)
  const { deadlineMs = PDF_DEADLINE_MS, memoryMib = PDF_MEMORY_MIB } = limits
  const reading = await readers.run(() => readInChild(bytes, { deadlineMs, memoryMib }, signal), signal)
  if ('pages' in reading) return joinPages(reading.pages)
  const reasons: Record<Fault, string> = {
    broken: 'is damaged or incomplete, or is not a PDF',
    encrypted: 'is encrypted, and needs a password or a certificate',
    scanned: 'has only scanned images and no text layer',
    blank: 'has no text',
    long: `has more than ${MAX_PDF_PAGES} pages or ${MAX_PDF_CHARS} characters`,
    memory: `needs more than ${memoryMib} MiB of memory to read`,
    slow: `takes more than ${deadlineMs / 1000} s to read`,
  }
  throw new FetchError('WEB_PDF_UNREADABLE', `The PDF ${reasons[reading.fault]}. Use another copy, or an HTML version.`)
}

async function readInChild(bytes: Uint8Array, limits: Required<PdfLimits>, signal?: AbortSignal): Promise<Reading> {
  signal?.throwIfAborted()
  const flags = [`--max-old-space-size=${HEAP_MIB}`, `--wasm-max-mem-pages=${limits.memoryMib * WASM_PAGES_PER_MIB}`]
  // The host's keys and NODE_OPTIONS stay out.
  const { SystemRoot, LD_LIBRARY_PATH } = process.env
  const child = spawn(process.execPath, [...flags, READER, String(limits.deadlineMs)], {
    env: { SystemRoot, LD_LIBRARY_PATH, ELECTRON_RUN_AS_NODE: '1' },
    windowsHide: true,
  })
  const kill = () => child.kill('SIGKILL')
  const timer = setTimeout(kill, limits.deadlineMs)
  signal?.addEventListener('abort', kill)
  try {
    const exited = new Promise<number | null>((resolve, reject) => child.on('close', resolve).on('error', reject))
    // A reader that ends early closes the pipe, and its exit says why.
    child.stdin?.on('error', () => {}).end(bytes)
    const [status, output, errors] = await Promise.all([exited, text(child.stdout), text(child.stderr)])
    signal?.throwIfAborted()
    if (status === 0) return JSON.parse(output)
    if (child.killed) return { fault: 'slow' }
    if (errors.includes('out of memory')) return { fault: 'memory' }
    const why = errors.match(/^\w*Error.*/m)?.[0] ?? `it ended with ${child.signalCode ?? `status ${status}`}`
    throw new FetchError('WEB_PROVIDER_ERROR', `The PDF reader could not run: ${why}`)
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', kill)
  }
}
