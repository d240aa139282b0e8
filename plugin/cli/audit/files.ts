// The report, and the files that it may cite.
import { readFile, realpath, stat } from 'node:fs/promises'
import { dirname, relative, resolve, sep } from 'node:path'
import { fileURLToPath } from 'node:url'
import { decodeBuffer } from 'encoding-sniffer'
import type { Document } from '../../../index.js'
import { MAX_PAGE_BYTES, MAX_PDF_BYTES, MB } from '../../fetch/limits.js'
import { readPdf } from '../../fetch/pdf.js'
import { isInside } from '../../ledger/disk.js'
import { codeOf, messageOf } from '../../ledger/errors.js'

export interface Report {
  text: string
  /** Its real path. */
  location: string
  /** Its folder and the allowed ones, each as it was given and as it really is. */
  folder: [given: string, real: string]
  allowed: string[]
}

function reason(error: unknown): string {
  return ['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '') ? 'There is no such file.' : messageOf(error)
}

/** A pipe or a device would never end. */
async function readRegular(path: string, most: number): Promise<Buffer> {
  const stats = await stat(path)
  if (!stats.isFile()) throw new Error('It is not a file.')
  if (stats.size > most) throw new Error(`It is larger than ${most / MB} MB.`)
  return readFile(path)
}

/** UTF-8, or UTF-16 with a byte order mark. */
function decodeStrictly(bytes: Buffer): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8'
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes)
  } catch {
    throw new Error('It is not text in UTF-8 or UTF-16. Save it as UTF-8.')
  }
}

export async function openReport(path: string, allowFiles: string[], output?: string): Promise<Report> {
  const allowed = allowFiles.map(async (folder) => {
    const real = await realpath(folder).catch(() => {
      throw new Error(`--allow-files: there is no folder ${JSON.stringify(folder)}.`)
    })
    return [resolve(folder), real]
  })
  const folders = (await Promise.all(allowed)).flat()
  try {
    const [location, given] = [await realpath(path), dirname(resolve(path))]
    if (output !== undefined && location === (await realpath(output).catch(() => undefined))) {
      throw new Error('--output would overwrite it.')
    }
    const text = decodeStrictly(await readRegular(location, MAX_PAGE_BYTES))
    return { text, location, folder: [given, await realpath(given)], allowed: folders }
  } catch (cause) {
    throw new Error(`${path} cannot be audited. ${reason(cause)}`, { cause })
  }
}

/** A passage of a cited file is printed, so a stranger's report could otherwise publish any file through a CI log. */
function refuseUnlessAllowed({ folder, allowed }: Report, path: string): void {
  if (allowed.some((root) => isInside(root, path))) return
  const root = folder.find((root) => isInside(root, path))
  if (!root) throw new Error("It is outside the report's folder. Allow its folder with --allow-files.")
  const names = relative(root, path).split(sep)
  if (names.some((name) => name.startsWith('.'))) {
    throw new Error('It is hidden, or in a hidden folder. Allow its folder with --allow-files.')
  }
}

/** Rejects with the reason that the audit shows. */
export async function readCited(report: Report, address: string): Promise<Document> {
  try {
    const written = address.startsWith('file:') ? fileURLToPath(address) : resolve(report.folder[0], address)
    // Before the disk is asked, so that the answer does not tell which files exist; and again after symlinks.
    refuseUnlessAllowed(report, written)
    const path = await realpath(written)
    refuseUnlessAllowed(report, path)
    if (path === report.location) throw new Error('It is the report itself.')
    const bytes = await readRegular(path, MAX_PDF_BYTES)
    if (bytes.toString('latin1', 0, 5) === '%PDF-' || /\.pdf$/i.test(path)) {
      return { kind: 'text', content: await readPdf(bytes) }
    }
    const truncated = bytes.length > MAX_PAGE_BYTES
    const kind = /\.x?html?$/i.test(path) ? 'html' : /\.(?:md|markdown|mdx)$/i.test(path) ? 'markdown' : 'text'
    if (kind !== 'html' && !truncated) return { kind, content: decodeStrictly(bytes) }
    const sniffing = { defaultEncoding: 'utf-8', maxBytes: kind === 'html' ? 16_384 : 3 }
    return { kind, content: decodeBuffer(bytes.subarray(0, MAX_PAGE_BYTES), sniffing), truncated }
  } catch (cause) {
    throw new Error(reason(cause), { cause })
  }
}
