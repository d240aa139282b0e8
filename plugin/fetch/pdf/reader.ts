// The child process: a PDF on standard input, its `Reading` as JSON on standard output. The argument is the deadline.
import { readFileSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { runInNewContext } from 'node:vm'
import { init } from '@embedpdf/pdfium'
import { type Reading, readDocument } from './document.js'

const wasmBinary = new Uint8Array(readFileSync(new URL(import.meta.resolve('@embedpdf/pdfium/pdfium.wasm')))).buffer
const silent = () => {}
const [pdfium, bytes] = await Promise.all([
  init({ wasmBinary, print: silent, printErr: silent }),
  buffer(process.stdin),
])

// PDFium may go on without what it could not allocate, and a page would then lose text unnoticed.
let isExhausted = false
const { grow } = WebAssembly.Memory.prototype
WebAssembly.Memory.prototype.grow = function (pages) {
  isExhausted = true
  const before = grow.call(this, pages)
  isExhausted = false
  return before
}

function read(): Reading {
  try {
    // The host enforces the deadline. This one ends a reader whose host has died.
    return runInNewContext('read()', { read: () => readDocument(pdfium, bytes) }, { timeout: Number(process.argv[2]) })
  } catch (error) {
    return { fault: (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? 'slow' : 'broken' }
  }
}

const reading = read()
process.stdout.write(JSON.stringify(isExhausted ? { fault: 'memory' } : reading))
