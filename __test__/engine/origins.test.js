import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Engine, refused } from '../support/engine.js'

const sourcePolicy = { localRoots: ['/my notes', 'docs'], llmWikiRoots: ['/kb/wiki'], includedMcpSources: ['crm'] }
const started = () => Engine.started({ sourcePolicy })
let serial = 0

/** Cites one excerpt, and gives the Source as it is then stored. */
async function cite(engine, url, excerpt, more) {
  const sourceId = `S${++serial}`
  await engine.checkpoint(`So [@${sourceId}].`, { sources: [{ sourceId, url, excerpt, ...more }] })
  return (await engine.stored('sources')).sources.at(-1)
}

test('a path and an excerpt are enough', async () => {
  const engine = await started()
  engine.read('/my notes/笔记 100%.md', ['# Drill', '', 'The restore took **42** minutes.'])
  const { check, title, locator, resource, representation } = await cite(
    engine,
    '/my notes/a/../笔记 100%.md',
    'took 42 minutes',
  )
  assert.deepEqual([check.status, title, locator], ['reachable', '笔记 100%.md', 'line 3'])
  assert.deepEqual(resource, {
    origin: 'local',
    uri: 'file:///my%20notes/%E7%AC%94%E8%AE%B0%20100%25.md',
    mediaType: 'text/markdown',
  })
  assert.deepEqual(
    [representation.derivation, representation.coverage, representation.inspectionCallId],
    ['original', 'full', 'read-1'],
  )

  engine.tools = []
  await engine.restart()
  assert.equal((await engine.call({ action: 'complete' })).state.verification.mode, 'source')
})

test('roots admit only what is under them', async () => {
  const engine = await started()
  for (const [path, status, origin] of [
    ['/project/docs/a.txt', 'reachable', 'local'],
    ['/kb/wiki/concepts/a.md', 'reachable', 'llm-wiki'],
    ['/my notes-old/a.txt', 'unavailable', 'local'],
    ['/my notes/../secret.txt', 'unavailable', 'local'],
  ]) {
    engine.read(path, ['Some plain words.'])
    const { check, resource } = await cite(engine, path, 'plain words')
    assert.deepEqual([check.status, resource.origin], [status, origin], path)
  }
  assert.equal((await cite(engine, 'docs/a.txt', 'Some plain')).check.status, 'reachable')
})

test('a long file is cited from any part that was read, and only the passage is stored', async () => {
  const engine = await started()
  const lines = Array.from({ length: 6000 }, (_, index) => `Entry ${index + 1} was logged without incident.`)
  const readPart = (from, to) => engine.read('/my notes/log.txt', lines.slice(from - 1, to), { from, total: 6000 })
  readPart(1, 2000)
  readPart(2001, 3000)
  readPart(5001, 6000)
  const from = (excerpt) => cite(engine, '/my notes/log.txt', excerpt)
  const late = await from('Entry 5500 was logged')
  assert.deepEqual(
    [late.locator, late.representation.markdown, late.representation.coverage],
    ['line 5500', lines[5499], 'segment'],
  )
  assert.equal(late.representation.inspectionCallId, 'read-3')
  assert.equal((await from('incident. Entry 2001 was')).locator, 'lines 2000-2001')
  assert.notEqual((await from('Entry 4000 was logged')).check.status, 'reachable')
  assert.notEqual((await from('3000 was logged without incident. Entry 5001')).check.status, 'reachable')
  assert.match((await from('zebras graze quietly')).check.detail, /lines that were read \(1-3000, 5001-6000\)/)
})

test('text that no tool returned, or that the file no longer has, is not evidence', async () => {
  const engine = await started()
  const path = '/my notes/a.txt'
  assert.match((await cite(engine, path, 'the price is 10')).check.detail, /Open it with read/)
  engine.tools.push({ callId: 'w', name: 'write', arguments: { file_path: path }, text: 'the price is 10' })
  const written = { format: 'markdown', derivation: 'converted', coverage: 'unknown', producedBy: 'write' }
  assert.equal((await cite(engine, path, 'the price is 10', { representation: written })).check.status, 'unavailable')
  engine.read(path, [
    'Today the price is 10 dollars.',
    'The sum came to 25... (line truncated to 2000 chars)',
    'apples',
  ])
  assert.equal((await cite(engine, path, 'The sum came to 25')).check.status, 'failed')
  assert.equal((await cite(engine, path, 'The sum came to')).check.status, 'reachable')
  engine.read(path, ['Today the price is 12 dollars.'])
  const stale = await cite(engine, path, 'Today the price is 10 dollars')
  assert.deepEqual([stale.check.status, /price is 12/.test(stale.check.nearest)], ['failed', true])
  const mended = await engine.call({
    action: 'checkpoint',
    sources: [{ sourceId: stale.sourceId, excerpt: stale.check.nearest }],
  })
  assert.equal(mended.status, 'active')
})

test('a representation that is spelled out must match its receipt', async () => {
  const engine = await started()
  engine.read('/my notes/a.md', ['One line.', 'Two lines.'])
  const declared = {
    format: 'markdown',
    derivation: 'original',
    coverage: 'full',
    producedBy: 'read',
    markdown: '\uFEFFOne line.\r\nTwo lines.\r\n',
  }
  const declare = (more) => cite(engine, '/my notes/a.md', 'Two lines', { representation: { ...declared, ...more } })
  assert.equal((await declare()).representation.markdown, 'One line.\nTwo lines.')
  await assert.rejects(
    declare({ markdown: 'Two lines. Invented.' }),
    refused('invalid-value', /without representation/),
  )
  for (const [more, status, detail] of [
    [{ markdown: 'Two lines. Invented.' }, 'failed', /other text/],
    [{ coverage: 'segment' }, 'failed', /coverage is full/],
    [{ producedBy: 'cat' }, 'failed', /not the producer/],
    [{ inspectionCallId: 'nope' }, 'unavailable', /no single successful call/],
  ]) {
    const { check } = await declare({ inspectionCallId: 'read-1', ...more })
    assert.equal(check.status, status)
    assert.match(check.detail, detail)
  }
  assert.match(
    (await cite(engine, '/my notes/a.pdf', 'words', { representation: null })).check.detail,
    /could not be converted/,
  )
})

test('a converted file and an HTML file are read as text', async () => {
  const engine = await started()
  engine.tools.push({
    callId: 'p',
    name: 'read_pdf',
    arguments: { path: '/my notes/a.pdf' },
    text: 'Yield was **61%** overall.',
  })
  const representation = { format: 'markdown', derivation: 'converted', coverage: 'unknown', producedBy: 'read_pdf' }
  assert.equal((await cite(engine, '/my notes/a.pdf', 'Yield was 61%', { representation })).check.status, 'reachable')
  engine.read('/my notes/a.html', ['<p>Caf&eacute; sales were <b>flat</b> all year.</p><!-- profits doubled -->'])
  assert.equal((await cite(engine, '/my notes/a.html', 'Café sales were flat')).check.status, 'reachable')
  assert.equal((await cite(engine, '/my notes/a.html', 'profits doubled')).check.status, 'failed')
})

test('an MCP result belongs to its server, and to the resource that its call names', async () => {
  const engine = await started()
  const result = (name, text, args = {}, more) =>
    engine.tools.push({ callId: `m${engine.tools.length}`, name, arguments: args, text, ...more })
  result('mcp__crm__lookup', 'Acme renewed in May.', { id: '7' })
  result('mcp__crm__read_resource', 'Beta left in June.', { uri: 'mcp://crm/beta' })
  result('mcp__crm__dump', 'Head words tail words.', {}, { clipped: true })
  result('mcp__other__lookup', 'Gamma grew fast.')
  const acme = await cite(engine, 'mcp://crm/acme', 'renewed in May')
  assert.deepEqual([acme.resource.sourceName, acme.representation.producedBy], ['crm', 'mcp__crm__lookup'])
  for (const [url, excerpt, isReachable] of [
    ['mcp://crm/beta', 'left in June', true],
    ['mcp://crm/acme', 'left in June', false],
    ['mcp://crm/acme', 'words tail', false],
    ['mcp://crm/acme', 'Gamma grew', false],
    ['mcp://other/gamma', 'Gamma grew', false],
  ]) {
    assert.equal((await cite(engine, url, excerpt)).check.status === 'reachable', isReachable, `${url} ${excerpt}`)
  }
  await engine.call({
    action: 'steer',
    correction: 'Any but crm.',
    sourcePolicy: { includedMcpSources: [], excludedMcpSources: ['crm'] },
  })
  assert.equal((await cite(engine, 'mcp://other/gamma', 'Gamma grew')).check.status, 'reachable')
  assert.match((await cite(engine, 'mcp://crm/acme', 'renewed in May')).check.detail, /excludedMcpSources/)
})
