import assert from 'node:assert/strict'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { never, scratch } from '../support/harness.js'
import { mountLedger, readLines, reportOf, SURVEY, sha256 } from '../support/ledger.js'

const codeOf = async (call) => (await call).error?.code
const page = (url, content, more) => ({
  url,
  statusCode: 200,
  body: { kind: 'html', content },
  truncated: false,
  ...more,
})

test('content is stored once, byte for byte, under the id that its hash gives', async () => {
  const { add, query, root } = mountLedger(scratch())
  const added = await add({ origin: 'note', content: 'Margin was 25%', journal: 'Emu', year: '2024' })
  assert.deepEqual(
    [added.evidenceId, added.deduplicated, added.provenance],
    ['ev-f225269c7003', false, 'model-supplied'],
  )
  assert.equal(readFileSync(join(root, 'objects', added.hash), 'utf8'), 'Margin was 25%')

  const again = await add({ origin: 'elsewhere', content: 'Margin was 25%' })
  assert.deepEqual([again.evidenceId, again.deduplicated, again.origin], [added.evidenceId, true, 'note'])
  assert.deepEqual(readLines(root, 'index.jsonl').map(Object.keys), [
    ['id', 'hash', 'title', 'origin', 'capturedAt', 'bytes', 'journal', 'year'],
  ])
  const { evidence } = await query({ evidenceId: added.evidenceId })
  assert.deepEqual(evidence.alsoFrom, [{ origin: 'elsewhere', provenance: 'model-supplied' }])

  const odd = '\ufeff甲\r\n'
  assert.equal((await add({ origin: 'odd', content: odd })).hash, sha256(odd))
})

test('a changed or deleted snapshot is reported, and adding it again restores it', async () => {
  const { add, query, root } = mountLedger(scratch())
  const { evidenceId, hash } = await add({ origin: 'survey', content: SURVEY })
  const integrity = async () => (await query({ evidenceId })).evidence.integrity
  for (const [damage, expected] of [
    [(path) => writeFileSync(path, 'Other'), 'tampered'],
    [rmSync, 'missing'],
  ]) {
    damage(join(root, 'objects', hash))
    assert.deepEqual([await integrity(), (await query()).tamperedCount], [expected, 1])
    await add({ origin: 'survey', content: SURVEY })
    assert.equal(await integrity(), 'ok')
  }
})

test('files are read from the workspace only, whatever the links say', async () => {
  const [workspace, outside] = [scratch(), scratch()]
  const { add } = mountLedger(workspace)
  mkdirSync(join(workspace, 'docs'))
  for (const path of ['docs/a.md', '10.notes.md', '..dots.txt']) writeFileSync(join(workspace, path), path)
  writeFileSync(join(outside, 'other.txt'), 'Outside')
  symlinkSync(outside, join(workspace, 'out'))
  symlinkSync('docs/a.md', join(workspace, 'in.md'))

  for (const origin of ['docs/../docs/a.md', 'in.md', join(workspace, 'docs/a.md')]) {
    const added = await add({ origin })
    assert.deepEqual([added.origin, added.provenance], ['docs/a.md', 'file'])
  }
  for (const origin of ['10.notes.md', '..dots.txt']) assert.equal((await add({ origin })).origin, origin)
  for (const origin of ['out/other.txt', 'out/none.txt', '../x', join(outside, 'other.txt')]) {
    assert.equal(await codeOf(add({ origin })), 'ORIGIN_OUTSIDE_WORKSPACE', origin)
  }
  for (const origin of ['none.txt', 'docs']) assert.equal(await codeOf(add({ origin })), 'ORIGIN_UNREADABLE')
})

test('no link leads a write out of the workspace', async () => {
  const outside = scratch()
  const links = ['.research-ledger', '.research-ledger/objects', 'research-reports', 'research-reports/petrel-survey']
  for (const link of [...links, '.research-ledger/index.jsonl', '.research-ledger/.lock']) {
    const { add, report, workspace } = mountLedger(scratch())
    mkdirSync(join(workspace, link, '..'), { recursive: true })
    symlinkSync(links.includes(link) ? outside : join(outside, 'file'), join(workspace, link))
    const write = add({ origin: 'survey', content: SURVEY }).then(() => report(reportOf([], [])))
    await assert.rejects(write, { code: 'IO' }, link)
  }
  assert.deepEqual(readdirSync(outside), [])
  await mountLedger(scratch(), { ledgerRoot: outside }).add({ origin: 'survey', content: SURVEY })
  assert.ok(existsSync(join(outside, 'index.jsonl')))
})

test('limits, DOIs and anchors are refused with their codes, and nothing is written', async () => {
  const { add, query, workspace } = mountLedger(scratch(), { maxEvidenceBytes: 8, requireJournalMetadata: true })
  const anchored = (sessionId, start, end) => ({
    origin: 'a',
    content: 'x',
    sessionRef: { sessionId, eventRange: { start, end } },
  })
  writeFileSync(join(workspace, 'nine.txt'), '123456789')
  for (const [args, code] of [
    [{ origin: 'a', content: '甲乙丙' }, 'EVIDENCE_TOO_LARGE'],
    [{ origin: 'nine.txt' }, 'EVIDENCE_TOO_LARGE'],
    [{ origin: 'doi:10.12/x', content: 'x' }, 'INVALID_DOI'],
    [{ origin: 'https://doi.org/10.1000/x' }, 'INVALID_DOI'],
    [{ origin: '10.1000/x', content: 'x', journal: ' ', year: '2020' }, 'MISSING_JOURNAL_METADATA'],
    ...[anchored(' ', 0, 1), anchored('s', 2, 1), anchored('s', -1, 1), anchored('s', 0.5, 1)].map((args) => [
      args,
      'INVALID_SESSION_REF',
    ]),
  ]) {
    const { error } = await add(args)
    assert.equal(error.code, code)
    assert.ok(error.message.startsWith(`[${code}] `))
  }
  await assert.rejects(add({ origin: ' ' }), /origin is blank/)
  await assert.rejects(add({ url: 'a', year: 2020 }), /no field "url".*origin is missing.*year is 2020/s)
  await assert.rejects(add('{"origin"'), /Give an object with origin/)
  assert.equal((await query()).evidenceCount, 0)
  assert.deepEqual(readdirSync(workspace), ['nine.txt'])
  assert.ok((await add({ origin: '10.1023/A:1010933404324', content: 'x', journal: 'ML', year: '2001' })).ok)
})

test('a fetch keeps its final address and its caveats, and each failure has its code', async () => {
  const answers = {
    '/moved': () => page('https://b.test/new', '<p>Moved</p>', { truncated: true }),
    '/gone': (url) => page(url, '', { statusCode: 404 }),
    '/broken': () => Promise.reject(new Error('no route')),
    '/slow': never,
  }
  const web = { fetch: async ({ url }) => answers[new URL(url).pathname](url) }
  const { add } = mountLedger(scratch(), { fetchTimeoutMs: 20 }, { web })
  const { origin, provenance, truncated, redirectedFrom } = await add({ origin: 'https://a.test/moved' })
  assert.deepEqual(
    [origin, provenance, truncated, redirectedFrom],
    ['https://b.test/new', 'fetched', true, 'https://a.test/moved'],
  )
  const codes = ['/gone', '/broken', '/slow'].map((path) => codeOf(add({ origin: `https://a.test${path}` })))
  assert.deepEqual(await Promise.all(codes), ['FETCH_STATUS', 'FETCH_FAILED', 'FETCH_TIMEOUT'])
  await assert.rejects(add({ origin: 'https://a.test/slow' }, AbortSignal.abort(new Error('Stop'))), /Stop/)
  await assert.rejects(mountLedger(scratch()).add({ origin: 'https://a.test/' }), { code: 'WEB_UNAVAILABLE' })
})

test('supplied content counts as fetched only once its own origin has given it', async () => {
  const web = { fetch: async ({ url }) => page(url, SURVEY) }
  const { add, query } = mountLedger(scratch(), {}, { web })
  const { evidenceId } = await add({ origin: 'https://a.test/', content: SURVEY })
  const provenance = async () => (await query({ evidenceId })).evidence.provenance
  await add({ origin: 'https://b.test/' })
  assert.equal(await provenance(), 'model-supplied')
  await add({ origin: 'https://a.test/' })
  assert.equal(await provenance(), 'fetched')
})

test('a search result cannot name a file', async () => {
  const web = { search: async () => ({ sources: [{ url: 'notes.txt' }], truncated: false }) }
  const { report, workspace } = mountLedger(scratch(), {}, { web })
  writeFileSync(join(workspace, 'notes.txt'), 'Private')
  const { candidates, gaps } = await report({ topic: 'Petrels', gather: true })
  assert.deepEqual([candidates[0].status, gaps.at(-1)], ['uncaptured', 'No evidence was captured.'])
})

test('a bad setting fails the mount by name, and a disabled row adds nothing', () => {
  for (const config of [
    { ledgerRoot: ' ' },
    { maxEvidenceBytes: 0 },
    { maxEvidencePerReport: 1.5 },
    { fetchTimeoutMs: '1' },
  ]) {
    const named = (error) => error instanceof TypeError && error.message.includes(Object.keys(config)[0])
    assert.throws(() => mountLedger('', config), named)
  }
  const { tools, service } = mountLedger('', { enabled: false })
  assert.deepEqual([tools.size, service], [0, undefined])
})

test("workspaceRoot takes the place of the session's directory", async () => {
  const [session, workspaceRoot] = [scratch(), scratch()]
  for (const folder of [session, workspaceRoot]) writeFileSync(join(folder, 'notes.txt'), folder)
  const { add } = mountLedger(session, { workspaceRoot })
  const { hash } = await add({ origin: 'notes.txt' })
  assert.equal(readFileSync(join(workspaceRoot, '.research-ledger/objects', hash), 'utf8'), workspaceRoot)
  assert.equal((await add({ origin: join(session, 'notes.txt') })).error.code, 'ORIGIN_OUTSIDE_WORKSPACE')
})

test('gather captures as many results as its depth says, wins over background, and names the rest as a gap', async () => {
  const web = {
    search: async () => ({ sources: Array.from({ length: 9 }, (_, n) => ({ url: `https://a.test/${n}` })) }),
    fetch: async ({ url }) => ({ url, statusCode: 200, body: { kind: 'text', content: url }, truncated: false }),
  }
  const { report } = mountLedger(scratch(), {}, { web })
  for (const [depth, count] of [
    ['quick', 3],
    [undefined, 5],
    ['deep', 8],
  ]) {
    const { candidates, gaps } = await report({ topic: 'Petrels', gather: true, background: true, depth })
    assert.equal(new Set(candidates.map(({ evidenceId }) => evidenceId)).size, count)
    assert.deepEqual(gaps, [`The search had more than the ${count} results asked for.`])
  }
})
