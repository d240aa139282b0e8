import assert from 'node:assert/strict'
import { test } from 'node:test'
import { matchExcerpts } from '../../index.js'
import { readPdf } from '../../lib/fetch/pdf.js'
import { column, JAPANESE, paper, pdf, SCAN, SHIFT_JIS } from '../support/pdf.js'

async function statuses(content, excerpts) {
  const [verdicts] = await matchExcerpts([{ kind: 'text', content, excerpts }])
  return verdicts.map(({ status }) => status)
}

test('excerpts are found across a column, a hyphen and a page end', async () => {
  const content = await readPdf(paper())
  assert.match(content, /^\[PDF page 1\]\nSeabird Letters 12\nPetrels.*\n201\n\f\[PDF page 2\]\n.*\f\[PDF page 3\]\n/s)
  const honest = [
    'on islands without rats',
    'The survey documented 412 burrows.',
    'the colony grew by 18% on the north',
  ]
  assert.deepEqual(await statuses(content, honest), ['found', 'found', 'found'])
  assert.deepEqual(
    await statuses(content, ['colony grew by 8%', 'in burrows rats', 'PDF page 2']),
    Array(3).fill('absent'),
  )
})

test('exponents, accents and a font that is not embedded are read as they are printed', async () => {
  const exponent = '/Latin 10 Tf (About 10) Tj /Latin 7 Tf 4 Ts (6) Tj 0 Ts /Latin 10 Tf ( birds drink H) Tj'
  const index = '/Latin 7 Tf -2 Ts (2) Tj 0 Ts /Latin 10 Tf (O in 2024.) Tj'
  const content = await readPdf(
    pdf([
      `BT 72 720 Td ${exponent} ${index} ET`,
      `BT 0 1 -1 0 300 72 Tm ${exponent} ${index} ET`,
      String.raw`BT /Latin 10 Tf 72 720 Td [(Schr) -110 (\250) 443 (odinger wrote 2^8 and ~5.)] TJ ET`,
      `BT /Japanese 10 Tf 72 720 Td <${SHIFT_JIS.toString('hex')}> Tj ET`,
      SCAN,
    ]),
  )
  assert.deepEqual(content.split('\f'), [
    '[PDF page 1]\nAbout 10⁶ birds drink H₂O in 2024.\n',
    '[PDF page 2]\nAbout 10⁶ birds drink H₂O in 2024.\n',
    '[PDF page 3]\nSchrödinger wrote 2^8 and ~5.\n',
    `[PDF page 4]\n${JAPANESE}\n`,
    '[PDF page 5: image only]\n\n',
  ])
  assert.deepEqual(await statuses(content, ['10^6 birds drink H2O', '106 birds']), ['found', 'absent'])
})

test('a PDF that cannot be read says why', async () => {
  const key = `<${'ab'.repeat(32)}>`
  const lock = `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`
  const cases = [
    [pdf([SCAN, SCAN + column(['2'])]), /only scanned images/],
    [pdf([column(['Secret'])], lock), /encrypted, and needs a password/],
    [paper().subarray(0, 300), /damaged or incomplete/],
    [Buffer.alloc(0), /not a PDF/],
    [pdf(['']), /has no text/],
  ]
  await Promise.all(
    cases.map(([bytes, message]) => assert.rejects(readPdf(bytes), { code: 'WEB_PDF_UNREADABLE', message })),
  )
  await assert.rejects(readPdf(Buffer.alloc(64_000_001)), /larger than 64 MB/)
})

test('the memory cap, the deadline and an abort each end the reader', async () => {
  const swollen = pdf([column(['Fine']), Buffer.alloc(60_000_000, ' ')])
  await assert.rejects(readPdf(swollen, undefined, { memoryMib: 48 }), /needs more than 48 MiB/)
  await assert.rejects(readPdf(paper(), undefined, { deadlineMs: 1 }), /takes more than 0.001 s/)
  const controller = new AbortController()
  const readings = Array.from({ length: 4 }, () => readPdf(paper(), controller.signal))
  setImmediate(() => controller.abort('stop'))
  assert.deepEqual(await Promise.allSettled(readings), Array(4).fill({ status: 'rejected', reason: 'stop' }))
  assert.match(await readPdf(paper()), /Fledging was late/)
})
