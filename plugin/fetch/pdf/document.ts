// The pages of a PDF, through PDFium.
import type { WrappedPdfiumModule as Pdfium } from '@embedpdf/pdfium'
import { MAX_PDF_CHARS, MAX_PDF_PAGES } from '../limits.js'
import { type Glyphs, pageText } from './text.js'

export type Fault = 'broken' | 'encrypted' | 'scanned' | 'blank' | 'long' | 'memory' | 'slow'

/** Null stands for a page that has a picture and no text. */
export type Reading = { pages: (string | null)[] } | { fault: Fault }

const PASSWORD_ERROR = 4
const SECURITY_ERROR = 5
const IMAGE_OBJECT = 3
const FORM_OBJECT = 5

/** A scan may carry a stamp or a page number as text: no more than this many characters. */
const MAX_STAMP = 8

export function readDocument(pdfium: Pdfium, bytes: Uint8Array): Reading {
  const { malloc } = pdfium.pdfium.wasmExports
  pdfium.PDFiumExt_Init()
  const [scratch, file] = [malloc(32), malloc(bytes.length)]
  if (!file) return { fault: 'memory' }
  heap(pdfium).set(bytes, file)
  const document = pdfium.FPDF_LoadMemDocument(file, bytes.length, '')
  if (!document) {
    return { fault: [PASSWORD_ERROR, SECURITY_ERROR].includes(pdfium.FPDF_GetLastError()) ? 'encrypted' : 'broken' }
  }
  const count = pdfium.FPDF_GetPageCount(document)
  if (count > MAX_PDF_PAGES) return { fault: 'long' }
  const pages: (string | null)[] = []
  for (let index = 0, length = 0; index < count; index++) {
    const page = pdfium.FPDF_LoadPage(document, index)
    const layer = page && pdfium.FPDFText_LoadPage(page)
    if (!layer) return { fault: 'broken' }
    const text = pageText(glyphsOf(pdfium, layer, scratch)).trim()
    length += text.length
    if (length > MAX_PDF_CHARS) return { fault: 'long' }
    pages.push(text.length <= MAX_STAMP && !/\p{L}/u.test(text) && hasPicture(pdfium, page) ? null : text)
    pdfium.FPDFText_ClosePage(layer)
    pdfium.FPDF_ClosePage(page)
  }
  return pages.some(Boolean) ? { pages } : { fault: pages.includes(null) ? 'scanned' : 'blank' }
}

/** Growing the memory replaces the view, so it is never kept. */
function heap(pdfium: Pdfium): Uint8Array {
  return (pdfium.pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8
}

function hasPicture(pdfium: Pdfium, page: number): boolean {
  for (let index = pdfium.FPDFPage_CountObjects(page) - 1; index >= 0; index--) {
    const type = pdfium.FPDFPageObj_GetType(pdfium.FPDFPage_GetObject(page, index))
    if (type === IMAGE_OBJECT || type === FORM_OBJECT) return true
  }
  return false
}

function glyphsOf(pdfium: Pdfium, layer: number, scratch: number): Glyphs {
  const read = (offset: number, type: 'float' | 'double'): number => pdfium.pdfium.getValue(scratch + offset, type)
  return {
    codes: Array.from({ length: pdfium.FPDFText_CountChars(layer) }, (_, at) => pdfium.FPDFText_GetUnicode(layer, at)),
    isLineEndHyphen: (at) => Boolean(pdfium.FPDFText_IsHyphen(layer, at)),
    place(at) {
      pdfium.FPDFText_GetMatrix(layer, at, scratch)
      const [a, b, c, d] = [read(0, 'float'), read(4, 'float'), read(8, 'float'), read(12, 'float')]
      const size = Math.abs(pdfium.FPDFText_GetFontSize(layer, at)) * Math.hypot(c, d)
      pdfium.FPDFText_GetCharOrigin(layer, at, scratch, scratch + 8)
      const [x, y] = [read(0, 'double'), read(8, 'double')]
      pdfium.FPDFText_GetCharBox(layer, at, scratch, scratch + 8, scratch + 16, scratch + 24)
      const [left, right, bottom, top] = [read(0, 'double'), read(8, 'double'), read(16, 'double'), read(24, 'double')]
      // Turned so that the line runs left to right, as it does not on a landscape page.
      const [cos, sin] = [a / Math.hypot(a, b), b / Math.hypot(a, b)]
      const ends = [left * cos + bottom * sin, right * cos + top * sin]
      return { size, baseline: y * cos - x * sin, left: Math.min(...ends), right: Math.max(...ends) }
    },
  }
}
